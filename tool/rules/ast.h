// The AST of the file being analysed, built when a name first needs it.
#ifndef CUFIX_RULES_AST_H
#define CUFIX_RULES_AST_H

#include "project/scope.h"
#include "syntax/expression.h"
#include "clang/resolve.h"

typedef struct Ast {
    Scope *scope;
    bool is_settled; // the resolution is final; set it at the start to build none
    bool has_real_types;
    Resolution resolution;
} Ast;

// Parses with the build's own flags and headers. Returns NULL, or why that failed; the AST is then
// as before.
const char *ast_use_real_flags(Ast *ast, const Strings *flags);

// What the name at a token of a view refers to, or NULL if clang could not tell.
const Resolved *ast_name(Ast *ast, const Token *name);

// What the call in a view of the file yields, or NULL if clang could not tell.
const Resolved *ast_call(Ast *ast, const Code *code, Call call);

#endif
