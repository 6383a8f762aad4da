// Whether a site offers what a check needs: a language, headers, an object, names.
#ifndef CUFIX_FIX_NEEDS_H
#define CUFIX_FIX_NEEDS_H

#include "fix/fit.h"

// Returns NULL, or what is missing. The check's names are looked up in `defining`.
const char *needs_fault(Fixer *fixer, const Site *site, const Fit *fit, Scope *defining);

#endif
