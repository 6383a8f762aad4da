// Where a call or a launch of an expansion is spelled, and what stands around it.
#ifndef CUFIX_SITES_PLACE_H
#define CUFIX_SITES_PLACE_H

#include "flow/graph.h"
#include "sites/site.h"

typedef struct {
    Location location;
    Range tokens; // that the spelling expands to
} Place;

// The use of a macro that yields a status is itself the call. A launch stays where it is spelled.
Place place_of(const Code *code, const Event *event);

// The outermost use of a macro that holds the place.
Place place_of_use(Place place);

// Those that the file itself spells, for a Placement.
const LocalNames *local_names_of(Arena *arena, const Code *code);

// Fills in the site's offsets, subject, surroundings, obstacle and placement. `scope` is that of
// the file that spells it.
void place_describe(Arena *arena, const Scope *scope, Graphs *graphs, const Event *event,
                    Place place, Site *site);

#endif
