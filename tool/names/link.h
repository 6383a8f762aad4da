// From the declaration of a function to its bodies, as a linker would go.
#ifndef CUFIX_NAMES_LINK_H
#define CUFIX_NAMES_LINK_H

#include "names/declaration.h"

// Those in the nearest folder that has any, and for a virtual function its overriders' too.
const Declarations *definitions_for(Project *project, Declaration *declaration);

// Where the function can be called from. Its folder is NULL if only its own file can.
Area area_of_callers(Arena *arena, Project *project, const Declaration *definition);

#endif
