// The code that uses a name, by spelling it or through macros that do.
#ifndef CUFIX_MACROS_USERS_H
#define CUFIX_MACROS_USERS_H

#include "macros/region.h"
#include "project/scope.h"

// The regions of `home` and of the area that may, by file. The area's folder may be NULL.
RegionList regions_using(Arena *arena, Project *project, File *home, Area area, Symbol *name);

// The files of the area that spell the name outside the statements of their functions.
Files files_declaring(Arena *arena, Project *project, Area area, const Symbol *name);

#endif
