// Which files hand the result of a function to another, in a statement like `CHECK(name(...));` or
// `status = name(...); CHECK(status);`, or compare it with success? Bytes are searched, so the
// answer may hold too many.
#ifndef CUFIX_PROJECT_INNER_CALLS_H
#define CUFIX_PROJECT_INNER_CALLS_H

#include "project/project.h"

// Whether a constant is named like `WD_SUCCESS` or `Ok`.
bool names_success(Text name);

// The first of these questions reads all files of the project.

size_t inner_call_count(Project *project, Text name);

// Sorted by path.
Files files_with_inner_call(Arena *arena, Project *project, Text name);

// Whether the files are of two programs that only share a repository: each has a source with `main`
// nearer to it than the other is.
bool are_in_separate_programs(Project *project, const File *a, const File *b);

#endif
