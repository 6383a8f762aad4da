// The edits for one site.
#ifndef CUFIX_FIX_WRAP_H
#define CUFIX_FIX_WRAP_H

#include "fix/ranking.h"

typedef struct {
    Edits edits;              // none if no check fits, and cufix's may not be written
    const char *header_macro; // the one of cufix's that is used, or NULL
    bool throws;              // it is in cufix.hpp
    Choice choice;            // among the project's own
} Wrap;

// Takes one of the project's own checks if the settings ask for that and it is safe here, else
// cufix's.
Wrap wrap_site(Fixer *fixer, const Judgement *judgement);

#endif
