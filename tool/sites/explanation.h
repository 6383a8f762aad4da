// In words: the path to the read that covers a site, or the path that loses its error.
#ifndef CUFIX_SITES_EXPLANATION_H
#define CUFIX_SITES_EXPLANATION_H

#include "sites/sighting.h"

Steps explanation_of(Arena *arena, const Event *event, const Sighting *sighting);

#endif
