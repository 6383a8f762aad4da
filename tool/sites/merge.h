// One site from all the sightings of a place.
#ifndef CUFIX_SITES_MERGE_H
#define CUFIX_SITES_MERGE_H

#include "sites/sighting.h"

// Sorted by position. `other_meanings` has the offsets at which a macro has stood for something
// that yields no status.
Sites sightings_merge(Arena *arena, Sightings *sightings, const Map *other_meanings,
                      bool is_header);

#endif
