// libclang's word on a call, for the few that the tokens leave in doubt.
#ifndef CUFIX_NAMES_AST_H
#define CUFIX_NAMES_AST_H

#include "names/callee.h"
#include "clang/resolve.h"

// That of the scope's file. It is built on first use.
typedef struct {
    Arena *arena;
    Scope *scope;
    bool is_settled;     // built, or never to be
    bool has_real_types; // from the build's flags
    Resolution resolution;
} Ast;

// Builds it at once with the real headers. Returns NULL, or why that gave no usable AST.
const char *ast_use_real_flags(Ast *ast, const Strings *flags);

// Settles an ambiguous callee, or else gives it a doubt. Its library may become LIBRARY_NONE.
void ast_settle(Ast *ast, const Context *context, Call call, Callee *callee);

#endif
