// The few shapes of expression that cufix must know: calls, launches, operands and arguments.
#ifndef CUFIX_SYNTAX_EXPRESSION_H
#define CUFIX_SYNTAX_EXPRESSION_H

#include "syntax/code.h"

typedef enum { CALL_PLAIN, CALL_GLOBAL, CALL_QUALIFIED, CALL_MEMBER } CallForm;

// The use of a name, with its arguments if it has any.
typedef struct {
    Range range; // from the object or the first qualifier to the closing parenthesis
    int name;
    int open; // of the arguments, or -1
    CallForm form;
} Call;

// The token must be a name inside a statement.
Call call_at(const Code *code, int name);

// The name before the arguments that open here, or -1 if the parenthesis only groups.
int callee_before(const Code *code, int open);

// The arguments as the preprocessor splits them: at every comma outside brackets.
int argument_count(const Token *tokens, int open);
int argument_index(const Token *tokens, int open, int token);
Range argument_at(const Token *tokens, int open, int index); // empty if there is none

// Whether `<<<` starts here.
bool opens_launch(const Token *tokens, int index);

// The token after the `>>>` that ends the configuration, or -1.
int configuration_end(const Token *tokens, int open);

// The first token of the operand whose last name or bracket is at `index`: `a.b[i]->c<T>`.
int operand_begin(const Token *tokens, int index, int limit);

bool ends_operand(const Token *token);

// A name, or a keyword that can be the last word of a type.
bool ends_type(const Token *token);

// The index after a token, a group, a name with its template arguments or a launch's configuration.
int skip_item(const Token *tokens, int index);

// The first such mark outside brackets, or the range's end.
int find_mark(const Token *tokens, Range range, char mark);

// The start of the first argument that holds statements.
int first_statement_argument(const Token *tokens, Range arguments);

// The range without the parentheses around all of it.
Range without_parentheses(const Token *tokens, Range range);

// Likewise, and without the casts in front.
Range without_casts(const Token *tokens, Range range);

bool token_is_null(const Token *token);

// Whether one of the words stands in the range, outside brackets.
bool range_has(const Token *tokens, Range range, const char *words);

// Whether both are the same tokens.
bool same_tokens(const Token *tokens, Range a, Range b);

#endif
