// What a called name means: one of CUDA's functions, one of the project's, or a macro for either.
#ifndef CUFIX_RULES_CALLEE_H
#define CUFIX_RULES_CALLEE_H

#include "api/table.h"
#include "rules/ast.h"
#include "syntax/expression.h"

typedef struct {
    Library library; // LIBRARY_NONE unless the call yields a status that is the caller's to read
    Role role;
    bool in_table;     // the name as spelled is CUDA's, so C can tell its library by its prefix
    bool fills_slot;   // a failure also goes to the runtime's last-error slot
    bool is_twin;      // it yields another vendor's status, or a constant
    const char *doubt; // why a wrapper may not compile or may be wrong, or NULL
} Callee;

// As call_at, but `MACRO(name)(arguments)` is one call, and so is `f arguments`.
Call call_in(Scope *scope, const Code *code, int name);

// Whether it is `f arguments` in a macro, where the parentheses come with a parameter.
bool call_is_apart(Call call);

// With `ast` NULL, names that would need it get the likeliest meaning.
Callee callee_of(Scope *scope, Ast *ast, const Code *code, Call call);

// As above, for an expression that is exactly one call; else LIBRARY_NONE.
Callee callee_of_expression(Scope *scope, const Code *code, Range expression);

#endif
