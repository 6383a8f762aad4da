// What a function does with a local variable.
#ifndef CUFIX_RULES_VARIABLE_H
#define CUFIX_RULES_VARIABLE_H

#include "rules/use.h"

// Whether the name at this token is being declared, by value.
bool variable_is_declared_at(Scope *scope, const Code *code, int name);

// What becomes of the value that the assignment from `name` up to `end` stores: USE_UNREAD,
// USE_ASSERTED, or USE_READ if any path reads it or the variable is not plainly a local.
Use variable_fate(Scope *scope, const Code *code, int name, int end);

#endif
