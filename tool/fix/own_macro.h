// Whether one of the project's own checks can be written at a site, and how.
#ifndef CUFIX_FIX_OWN_MACRO_H
#define CUFIX_FIX_OWN_MACRO_H

#include "fix/fixer.h"

typedef struct {
    bool fits;
    bool needs_include;     // the one that the settings name
    bool needs_parentheses; // it has one parameter

    // As a Check has them.
    bool is_expression, is_one_statement, declares;
} Fit;

// `text` is a name that goes around the site, or else a statement that goes after it.
Fit own_macro_fit(Fixer *fixer, const Judgement *judgement, const char *text, bool goes_around);

#endif
