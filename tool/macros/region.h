// The parts of a file that are expanded one at a time: each function, and the outline around them.
#ifndef CUFIX_MACROS_REGION_H
#define CUFIX_MACROS_REGION_H

#include "project/scope.h"

typedef struct Region {
    File *file;
    size_t view;
    Range tokens;
    Excerpt excerpt;     // of a function
    Array(Range) bodies; // of an outline: the functions' braces, whose statements it leaves out
    bool is_outline;
    bool has_graphs; // function.c has read it
} Region;

typedef Array(Region *) RegionList;

typedef struct Regions {
    RegionList all;
    Map by_brace; // from the offset of a function's brace to its regions, one for each view that
                  // differs
} Regions;

// The file must be held.
const Regions *regions_of(Project *project, File *file);

// They are the unit's own, or for an outline a copy in the arena.
Tokens region_tokens(Arena *arena, const Region *region);

#endif
