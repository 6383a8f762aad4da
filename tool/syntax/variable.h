// Whether a statement is a declaration, what it declares, and which local each name means.
#ifndef CUFIX_SYNTAX_VARIABLE_H
#define CUFIX_SYNTAX_VARIABLE_H

#include "syntax/code.h"

// A type as it is spelled, as far as cufix cares. It outlives the tokens.
typedef struct {
    Symbol *name;      // `vector` in `const std::vector<Buffer> &`; NULL if there is none
    Symbol *qualifier; // `std` there
    Symbol *argument;  // `Buffer` there
    bool is_pointer, is_reference, is_const;
} Type;

// Specifiers and attributes may surround the type.
Type type_of(const Token *tokens, Range range);

// One declarator. In `typedef T a;` and `void f(int);` it declares no variable, but reads like one.
typedef struct {
    Range specifiers;
    int name;    // -1 for a parameter without one
    Range value; // its initializer or its arguments, without their brackets; may be empty
    int end;
    Type type;
    bool is_alias, is_function;
} Variable;
typedef Array(Variable) Variables;

// Empty if the statement is no declaration.
Variables variables_of(Arena *arena, const Statement *statement);

// Of the list that opens here.
Variables parameters_of(Arena *arena, const Token *tokens, int open);

typedef struct Local {
    Variable variable;
    const Body *body;
    const Body *lambda; // that it holds, or NULL
    int parameter;      // its index, or -1
    int scope_end;
    Array(int) mentions;  // in order, the declaration first
    struct Local *hidden; // of the same name, in an outer block
} Local;

typedef struct Locals {
    Array(Local) all;    // in the order of the text
    const Local **meant; // for each token: the local that it names, or NULL
} Locals;

// Fills `code->locals`.
void locals_find(Arena *arena, Code *code);

static inline const Local *local_at(const Code *code, int token) {
    return token >= 0 && token < code->count ? code->locals->meant[token] : NULL;
}

// Whether the name at this token is being declared as a local.
bool declares_local(const Code *code, int token);

// The index, among the local's mentions, of the first at or after the token.
size_t local_mention_from(const Local *local, int token);

#endif
