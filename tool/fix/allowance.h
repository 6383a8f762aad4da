// What a check may do on a failure at a site, so that the program's own handling stays in charge.
#ifndef CUFIX_FIX_ALLOWANCE_H
#define CUFIX_FIX_ALLOWANCE_H

#include "fix/fit.h"
#include "flow/node.h"

typedef enum { OCCASION_PLAIN, OCCASION_RELEASE, OCCASION_HINT, OCCASION_DESTRUCTOR } Occasion;

Occasion occasion_of_site(const Site *site);
Occasion occasion_of_usage(const Usage *usage);

typedef struct {
    const char *only_logs; // why nothing else will do, or NULL
    bool has_later_read;
    bool has_unweighed_reads;  // the search for them is long, and waits for a check that fits
                               // otherwise
    unsigned later_manners;    // of the later reads that do not end the program: a bit for each
    const Symbol *later_check; // if all those are this check's; else NULL
    const Node *gentlest;      // one of those, which does not throw unless all do; or NULL
} Allowance;

Allowance allowance_for(Fixer *fixer, const Site *site);

// Returns NULL, or why the check, which fits otherwise, must not stand here.
const char *allowance_fault(Fixer *fixer, const Site *site, Allowance *allowance, const Fit *fit);

#endif
