// Files that can hold no include, since they are themselves included inside braces.
#ifndef CUFIX_PROJECT_FRAGMENT_H
#define CUFIX_PROJECT_FRAGMENT_H

#include "project/scope.h"

// Whether the file, or one that includes it, is included inside braces or a statement.
bool scope_is_fragment(Scope *scope);

#endif
