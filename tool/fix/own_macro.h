// Whether one of the project's own checks can be written at a site, and how.
#ifndef CUFIX_FIX_OWN_MACRO_H
#define CUFIX_FIX_OWN_MACRO_H

#include "fix/fit.h"

typedef struct {
    Phrase phrase;
    Usage *example;       // the use that suggests it, or NULL
    const Record *record; // its definition, if that suggests it; else NULL
    bool is_in_settings;
} Nominee;

Fit own_macro_fit(Fixer *fixer, const Judgement *judgement, const Nominee *nominee);

#endif
