// Whether a site offers what a check needs: a language, a return type, a label, names.
#ifndef CUFIX_FIX_NEEDS_H
#define CUFIX_FIX_NEEDS_H

#include "fix/fit.h"

// Returns NULL, or what is missing. The check's names are looked up in `defining`.
const char *needs_fault(Fixer *fixer, const Site *site, const Fit *fit, Scope *defining);

// Whether the usage stands in the same function as the site. It must be one of the fixed file's.
static inline bool is_in_same_function(const Usage *usage, const Site *site) {
    return usage->enclosure->begin <= site->begin && site->begin < usage->enclosure->end &&
           !site->placement.home;
}

#endif
