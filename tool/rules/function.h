// What a name means once it is known to be no macro.
#ifndef CUFIX_RULES_FUNCTION_H
#define CUFIX_RULES_FUNCTION_H

#include "rules/callee.h"
#include "rules/status_type.h"

#define VOID_IN_SOME_ARM                                                                           \
    "In some #if arm this name yields no status, and a wrapper would not compile there. Check it " \
    "inside the definition that does."

// A name, and the call that it ends up being the callee of. They differ for an alias.
typedef struct {
    const Code *code;
    Call spelling;
    const Code *site;
    Call call;
    Text name; // after the substitution of parameters
} Reference;

// In which of the builds that compile a token a definition under some arm is there too.
typedef enum { PRESENT_NEVER, PRESENT_AT_TIMES, PRESENT_ALWAYS } Presence;

Presence presence_in_file(const Arm *arm, const Token *use);

// Likewise, with the arm under which its unit is included.
Presence presence_at(Scope *scope, const Unit *unit, const Arm *arm, const Token *use);

// Whether the name has the prefix of another vendor's library.
bool is_twin_name(Text name);

Callee function_named(Scope *scope, Ast *ast, Reference reference);

#endif
