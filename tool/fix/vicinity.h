// A site as it is spelled, with the function around it and the locals that it sees.
#ifndef CUFIX_FIX_VICINITY_H
#define CUFIX_FIX_VICINITY_H

#include "checks/usage.h"
#include "fix/fixer.h"

typedef struct Vicinity {
    uint32_t offset;
    const Body *body; // NULL in a macro's body; all else is then zeroed
    int token;
    Enclosure enclosure;
    uint32_t loop;
} Vicinity;

// It is good until the next is asked for.
const Vicinity *vicinity_of(Fixer *fixer, const Site *site);

// The local that the name would mean there, unless a lambda does not capture it; else NULL.
const Local *vicinity_local(const Vicinity *vicinity, const Symbol *name);

// Whether the usage stands in the same function as the site, or in one around its lambda. It must
// be one of the fixed file's.
static inline bool is_in_same_function(const Usage *usage, const Site *site) {
    return usage->enclosure->begin <= site->begin && site->begin < usage->enclosure->end &&
           !site->placement.home;
}

// Likewise, with no lambda in between.
static inline bool is_in_same_body(const Usage *usage, const Vicinity *vicinity) {
    return vicinity->body && usage->enclosure->begin == vicinity->enclosure.begin;
}

#endif
