// Where a simple statement ends, and what the tokens before a brace or a `;` declare.
#ifndef CUFIX_SYNTAX_HEAD_H
#define CUFIX_SYNTAX_HEAD_H

#include "syntax/code.h"

typedef enum {
    HEAD_NONE, // no brace follows, or it belongs to the expression
    HEAD_FUNCTION,
    HEAD_CLASS,
    HEAD_NAMESPACE,
    HEAD_LINKAGE, // extern "C"
    HEAD_MACRO,   // a bare name before a block
} HeadKind;

// The end of the statement that starts the range: before its `;`, before the next statement, or
// before the brace that it is the head of. It takes at least one token.
int simple_end(const Token *tokens, Range range, HeadKind *head);

// Indices are -1 if the tokens declare no function.
typedef struct {
    int begin; // of the name with its qualifiers and `~`
    int name;
    int open; // of the parameters
} Declarator;

Declarator declarator_of(const Token *tokens, Range head);

// The `[` of the lambda whose body opens at `brace`, or -1. It stands at or after `limit`.
int lambda_start(const Token *tokens, int brace, int limit);

// The parenthesis of a function's or lambda's parameters, or -1.
int body_parameters(const Body *body);

// Whether the word takes parentheses, and decorates a declaration.
bool is_attribute(const Token *token);

// Whether what the parenthesis holds could only be parameters, as `(void *p)` and `(int)` do.
bool holds_parameters(const Token *tokens, int open);

#endif
