// A site as one expansion shows it. Views, variants and the uses of a macro each give their own.
#ifndef CUFIX_SITES_SIGHTING_H
#define CUFIX_SITES_SIGHTING_H

#include "sites/place.h"

typedef struct {
    Site site;
    size_t view;
    size_t variant;   // sightings of one expansion share the number
    bool is_default;  // the default build may expand it so
    bool is_alone;    // in a macro's body that is read without a use
    bool is_by_macro; // a macro or a parameter gives the callee's name
    bool is_by_argument;
    unsigned within,
        in_all; // the slot's outlook to the end of the function, and through its callers
} Sighting;

typedef Array(Sighting) Sightings;

// For a call that no table or declaration gives a status: the check of its precedent, if it has one
// and its result is dropped; else NULL.
const char *broken_precedent(const Graphs *graphs, const Event *event);

// Fills in the site of such a call.
void sighting_follow_precedent(const Graphs *graphs, const Event *event, Sighting *sighting);

// Asks what becomes of the status, and then of the last error.
void sighting_follow_status(const Graphs *graphs, const Event *event, Sighting *sighting);
void sighting_follow_error(const Graphs *graphs, const Event *event, Sighting *sighting);

// Whether no rule can have anything to say of a dropped error here, whatever other sightings show.
bool sighting_is_settled(const Sighting *sighting);

// The context in which its paths are followed.
const Condition *context_of_event(const Event *event);

#endif
