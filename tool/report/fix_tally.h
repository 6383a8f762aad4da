// Counts the sites by the check that is written there, and the rest by why none of the project's
// is.
#ifndef CUFIX_REPORT_FIX_TALLY_H
#define CUFIX_REPORT_FIX_TALLY_H

#include "report/console.h"
#include "rules/finding.h"

typedef struct {
    const char *words;
    size_t count;
} Counted;

typedef Array(Counted) Counts;

// Zeroed, it is empty.
typedef struct {
    Counts written;
    Counts fallbacks, left; // by reason: those that took cufix's form, and those that took none
    bool has_own_check;     // among the written
    bool has_cufix_exit,
        has_other_failure; // a form that ends the program; one that CUFIX_ON_ERROR does not reach
} FixTally;

// For a finding that is fixed, or that has no fix. The arena must last as long as the tally.
void fix_tally_add(Arena *arena, FixTally *tally, const Finding *finding);

void fix_tally_print(Console *console, FixTally *tally);

// How to find the old, harmless failures that the written checks may expose. NULL if they cannot.
const char *fix_tally_trial_advice(const FixTally *tally);

#endif
