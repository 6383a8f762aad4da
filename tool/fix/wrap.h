// The edits for one site.
#ifndef CUFIX_FIX_WRAP_H
#define CUFIX_FIX_WRAP_H

#include "fix/fixer.h"

typedef struct {
    Edits edits;
    const char *header_macro; // the one of cufix's that is used, or NULL
    bool throws;              // it is in cufix.hpp
    bool needs_own_include;
} Wrap;

// Takes the project's own macro where the settings name one that is safe here, else cufix's.
Wrap wrap_site(Fixer *fixer, const Judgement *judgement);

#endif
