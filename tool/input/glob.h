// Path patterns, as in .gitignore.
#ifndef CUFIX_INPUT_GLOB_H
#define CUFIX_INPUT_GLOB_H

#include "base/array.h"

#include <stdbool.h>

// Whether the pattern matches a file's relative path or one of its folders. `*`, `?` and `[...]`
// stay within a component, and `**` is any number of them. A pattern with no slash before its end
// matches at any depth, and one that ends in a slash matches only folders. A folder's own path ends
// in a slash too.
bool glob_matches(const char *pattern, const char *path);

// Whether the absolute path lies below the absolute folder, and a pattern matches it from there.
bool glob_any_matches(const Strings *patterns, const char *folder, const char *path);

// NULL, or why the pattern cannot mean what its author intends.
const char *glob_fault(Arena *arena, const char *pattern);

#endif
