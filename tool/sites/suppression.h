// The comments that suppress findings.
#ifndef CUFIX_SITES_SUPPRESSION_H
#define CUFIX_SITES_SUPPRESSION_H

#include "sites/site.h"

typedef struct Suppressions Suppressions;

// `rules` are the names that a comment may give; there are at most 64.
Suppressions *suppressions_read(Arena *arena, const Unit *unit, const Strings *rules);

// Whether a comment suppresses the rule of this index at the site. That comment then counts as
// used.
bool suppressions_apply(Suppressions *suppressions, const Site *site, size_t rule);

// A site for each comment. One that names the rule `excuse` counts as used.
Sites suppressions_as_sites(const Suppressions *suppressions, size_t excuse);

#endif
