// `macros: auto`: the check that the code around a site uses.
#ifndef CUFIX_FIX_RANKING_H
#define CUFIX_FIX_RANKING_H

#include "fix/own_macro.h"

typedef struct {
    bool is_made;
    Fit fit;
    const char *passed_over; // the first check that did not fit, or NULL
    const char *reason;      // why, or why there was none to try
    Strings ranking;         // a line for each check that was tried
} Choice;

// Tries the candidates in order, up to the first that fits.
Choice ranking_choose(Fixer *fixer, const Judgement *judgement);

#endif
