// Where the loaded libclang keeps its own headers: stddef.h, and the wrappers of CUDA's.
#ifndef CUFIX_CLANG_RESOURCE_H
#define CUFIX_CLANG_RESOURCE_H

#include "base/arena.h"

// The value for -resource-dir, or NULL if those headers are not installed.
const char *resource_dir(Arena *arena);

#endif
