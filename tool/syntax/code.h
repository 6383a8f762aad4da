// A run of tokens with paired brackets and, once parsed, a small tree of statements.
//
// The tree tells where a token stands and what runs next. Expressions and types stay tokens.
#ifndef CUFIX_SYNTAX_CODE_H
#define CUFIX_SYNTAX_CODE_H

#include "syntax/token.h"

typedef struct Body Body;
typedef struct Code Code;

typedef enum {
    // These hold an expression.
    STATEMENT_SIMPLE, // an expression, a declaration, or a macro used without a semicolon
    STATEMENT_TEST,   // what a branch, loop or switch tests
    STATEMENT_HEAD,   // of a function, class or namespace
    STATEMENT_RETURN,
    STATEMENT_THROW,
    // These do not.
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_DO,
    STATEMENT_SWITCH,
    STATEMENT_TRY,
    STATEMENT_CATCH,
    STATEMENT_ARMS, // a conditional; each inner statement is an arm
    STATEMENT_ARM,
    STATEMENT_LABEL,
    STATEMENT_CASE,
    STATEMENT_GOTO,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_STRAY_BRACE, // closes what a macro opened
    STATEMENT_EXIT,        // the end of a body
    STATEMENT_LEAVE,       // where a jump out of a body goes
} StatementKind;

struct Statement {
    StatementKind kind;
    Range range; // an expression's tokens, without the `;`; for the others, only `begin` counts
    Body *body;
    int index; // in the body's statements
    Statement *parent;
    Statement *sibling; // the next of a list
    Statement *start;   // of `for` or `if`
    Statement *test;
    Statement *step;
    Statement *inner; // the governed statement, or the first of a list
    Statement *other; // `else`, or the first `catch`
    // What can run next. After the test of a branch or a loop: if it holds, then if it does not.
    Array(Statement *) next;
    Body *nested; // the first body that stands in its expression
    bool has_semicolon;
    bool declarative; // it stands in a file, namespace or class, and in no function
    bool in_class;
};

typedef enum {
    BODY_FILE,
    BODY_MACRO,
    BODY_FUNCTION,
    BODY_LAMBDA,
    BODY_ARGUMENT, // statements handed to a macro
    BODY_VALUE,    // ({ ... })
} BodyKind;

// Statements that share one flow of control.
struct Body {
    BodyKind kind;
    Code *code;
    int index;       // in the code's bodies
    Body *sibling;   // the next in the same host
    Range head;      // a function's or lambda's tokens before its brace
    Range range;     // with its braces
    int name;        // the function's name, the variable that holds the lambda, or -1
    Statement *host; // the statement that the body stands in; NULL for a file or a macro
    Statement *root, *exit, *leave;
    Array(Statement *) statements; // in the order of the text
};

// This many blank tokens stand before and after the tokens, so a look at a neighbour needs no test.
enum { CODE_PADDING = 4 };

struct Code {
    Token *tokens;
    int count;
    Array(Body *) bodies; // the first is the whole
    const char *error;    // if set, there are no tokens
    struct Locals *locals;

    Range last_operand; // of `?:`, as use.c last found it, so that a long chain is walked once
};

// Brackets, statements and conditionals may each nest this deep.
enum { NESTING_LIMIT = 2000 };
#define NESTING_ERROR "it nests deeper than the limit of 2,000 levels; flatten it or exclude it"

// An empty run with its padding in front and room for `count` tokens.
Tokens code_start(Arena *arena, size_t count);

// Likewise, in the memory of `tokens` if that has room for `more`. They then move up, so that the
// run can be filled from them in order.
Tokens code_start_within(Arena *arena, Tokens *tokens, size_t more);

// Takes over such a run, and pairs its brackets.
Code *code_make(Arena *arena, Tokens run);

static inline bool token_opens(const Token *token) {
    return token->mark == '(' || token->mark == '[' || token->mark == '{' ||
           token->kind == TOKEN_ARM_OPEN;
}

static inline bool token_closes(const Token *token) {
    return token->mark == ')' || token->mark == ']' || token->mark == '}' ||
           token->kind == TOKEN_ARM_CLOSE;
}

// The index after a token, or after its partner if it opens a group.
static inline int token_skip(const Token *tokens, int index) {
    return (tokens[index].partner > index ? tokens[index].partner : index) + 1;
}

// The bracket around a token within its statement, or -1.
static inline int token_group(const Token *tokens, int index) {
    const Token *token = &tokens[index];
    return token->statement && token->parent >= token->statement->range.begin ? token->parent : -1;
}

// The first token that ends after a byte offset, among tokens that no macro has made.
int tokens_search(const Token *tokens, int count, uint32_t offset);

// The statement that holds this one, in its body or else as that body's host; or NULL.
static inline const Statement *statement_around(const Statement *statement) {
    return statement->parent ? statement->parent : statement->body->host;
}

// The function, lambda, macro or file that a `return` in the body leaves.
const Body *body_function(const Body *body);

// Likewise, but never a lambda: the body whose variables this one can see.
const Body *body_past_lambdas(const Body *body);

#endif
