// Whether a name can mean a declaration, from the tokens alone. This is for the places that no AST
// covers: inactive #if arms, macro bodies, dependent calls, and the types in declarations.
#ifndef CUFIX_RULES_REACH_H
#define CUFIX_RULES_REACH_H

#include "project/scope.h"

typedef enum { REACH_NO, REACH_MAYBE, REACH_YES } Reach;

Reach reach_of(Scope *scope, const Declaration *declaration, const Code *code, int name);

// Whether the token stands in a class or namespace of this name, one derived from it, or a
// function that it qualifies.
bool stands_within(const Code *code, int token, Text owner);

// Whether a parameter or variable of the function around the token has its name.
bool is_shadowed(Scope *scope, const Code *code, int name);

// Likewise, and it is declared before the token, in a block that is still open.
bool is_shadowed_here(Scope *scope, const Code *code, int name);

// Whether a parameter or variable of the function around the body has this name.
bool is_local_name(Scope *scope, const Body *body, Text name);

// Whether the code declares a variable or a member of this name anywhere: `(*cuInit)(...)`.
bool names_variable(Scope *scope, const Code *code, Text name);

#endif
