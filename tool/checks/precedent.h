// A function from outside that the project hands to a check, or compares with success, in three
// places or more yields a status, whichever library it is of.
#ifndef CUFIX_CHECKS_PRECEDENT_H
#define CUFIX_CHECKS_PRECEDENT_H

#include "project/scope.h"

// The check that the project hands the function to, as it is spelled; one in sight comes first. It
// is "" if those checks take further arguments or are written by hand, and NULL if there is no
// precedent. `name` is one of the `tokens`, which need no padding.
const char *precedent_for(Scope *scope, const Token *tokens, int name);

// Whether a statement among the tokens starts with a call of such a function.
bool precedent_may_be_broken(Scope *scope, const Tokens *tokens);

// Likewise, in the scope's file or in its macros. The scope must be held with its unit.
bool precedent_may_be_broken_in_file(Scope *scope);

#endif
