// --since: the lines of a work tree that differ from its merge base with a ref.
#ifndef CUFIX_INPUT_CHANGES_H
#define CUFIX_INPUT_CHANGES_H

#include "base/array.h"
#include "base/map.h"

// Lines as git counts them: from 1, and ended only by LF.
typedef struct {
    uint32_t first, count;
} ChangedRun;
typedef Array(ChangedRun) ChangedLines;

typedef struct {
    const char *error; // a whole message, or NULL
    Map files;         // of each tracked path, its ChangedLines
} Changes;

// `top` is the absolute top level of the work tree. Uncommitted changes count.
Changes changes_since(Arena *arena, const char *top, const char *ref);

// Adds the lines that a patch from `git diff --unified=0` brings. The patch ends in a NUL.
void changes_read_patch(Arena *arena, const char *patch, Changes *changes);

// `path` is relative to the top level. NULL if git does not track it, so that all of it is new.
const ChangedLines *changes_of(const Changes *changes, const char *path);

#endif
