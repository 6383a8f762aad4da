// Files that are included inside braces, and so cannot include a header themselves.
#ifndef CUFIX_PROJECT_FRAGMENT_H
#define CUFIX_PROJECT_FRAGMENT_H

#include "project/scope.h"

bool scope_is_fragment(const Scope *scope);

#endif
