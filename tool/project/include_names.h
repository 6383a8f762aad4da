// What a file includes, in any #if arm, from a search through its bytes.
#ifndef CUFIX_PROJECT_INCLUDE_NAMES_H
#define CUFIX_PROJECT_INCLUDE_NAMES_H

#include "base/text.h"

typedef struct {
    const char *name; // with forward slashes
    bool angled;
    bool after_code; // false if only comments and directives precede it
} IncludeName;
typedef Array(IncludeName) IncludeNames;

IncludeNames include_names_of(Arena *arena, Text text);

#endif
