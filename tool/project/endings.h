// Paths by their endings, for includes whose folder only the build knows.
#ifndef CUFIX_PROJECT_ENDINGS_H
#define CUFIX_PROJECT_ENDINGS_H

#include "base/map.h"

// Lists `/src/util/io.h` under `/io.h`, `/util/io.h` and `/src/util/io.h`. The path is absolute,
// borrowed, and sorts after those that were added before it. Endings that start above the root's
// own name are left out, but for the whole path.
void endings_add(Arena *arena, Map *endings, const char *root, const char *path);

typedef enum { CASE_EXACT, CASE_ANY } LetterCase;

// The paths nearest to the includer that end in the name. None if too many are equally near.
Strings endings_nearest(Arena *arena, const Map *endings, const char *includer, const char *name,
                        LetterCase letter_case);

// Where too many are equally near, some of those.
Strings endings_tied(Arena *arena, const Map *endings, const char *includer, const char *name);

// Whether any path ends in the name, in any letter case.
bool endings_have(Arena *arena, const Map *endings, const char *name);

#endif
