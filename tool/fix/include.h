// Where a new include goes.
#ifndef CUFIX_FIX_INCLUDE_H
#define CUFIX_FIX_INCLUDE_H

#include "model/edit.h"
#include "sites/site.h"

typedef struct {
    const char *header; // "a.h" without its quotes, or "<a.h>"
    bool goes_last;     // after all the includes above the first site, which it may depend on
    const Arm *guard;   // if set, only the builds of this arm and those around it may see the line
} Inclusion;

// The edit that includes the header for these sites, of which there is at least one.
Edit include_edit(Arena *arena, Scope *scope, const Sites *sites, const Inclusion *inclusion);

// Whether an include is in force at the site in every build that compiles the site.
bool include_covers(const Directive *include, const Site *site);

// What must stand before the first include that a file gains: `module;` in a module unit without
// one. Its text is NULL if nothing must.
Edit include_opening(Arena *arena, const Unit *unit);

#endif
