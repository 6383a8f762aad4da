// What the steps of one file's fix share.
#ifndef CUFIX_FIX_FIXER_H
#define CUFIX_FIX_FIXER_H

#include "rules/registry.h"

// A header of the project's that the file may gain.
typedef struct {
    Scope *scope; // held until the fix is planned
    bool clashes, is_added;
} TrialHeader;

typedef struct {
    Arena *arena;
    Scope *scope;
    const Settings *settings;
    bool is_cxx;       // only C++ can compile the file
    bool is_explained; // a site is, so its whole ranking is wanted

    // For vicinity.c.
    Views views;
    struct Vicinity *vicinity;

    // For own_header.c.
    Map includes_reaching;
    Array(TrialHeader) headers;
} Fixer;

// Whether the file's language has exceptions, and the site's surroundings let one pass.
static inline bool site_may_throw(const Fixer *fixer, const Site *site) {
    return fixer->is_cxx && !(site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW));
}

#endif
