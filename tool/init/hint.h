// What one file shows of a project that `cufix init` would treat otherwise than the defaults do.
#ifndef CUFIX_INIT_HINT_H
#define CUFIX_INIT_HINT_H

#include "project/scope.h"

// A set.
enum { HINT_OWN_CHECKS = 1U << 0U, HINT_EXTENSION = 1U << 1U };

// It costs little, since every file of a run without settings is asked. The scope must be held.
unsigned hints_in(Scope *scope);

// One line for the summary; NULL for an empty set.
const char *hints_advice(unsigned hints);

#endif
