// Whether a program checks an allocation by its pointer.
#ifndef CUFIX_RULES_ALLOCATION_H
#define CUFIX_RULES_ALLOCATION_H

#include "project/scope.h"

// Whether the pointer that an allocation fills is then tested for null. `open` is the parenthesis
// of its arguments.
bool allocation_is_tested(Scope *scope, const Code *code, int open);

#endif
