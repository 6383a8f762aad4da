// Whether a check's way out of the function, by `return`, a jump or a throw, is open at a site.
#ifndef CUFIX_FIX_LEAVING_H
#define CUFIX_FIX_LEAVING_H

#include "fix/fit.h"

// Returns NULL, or why it is not. The check's names are looked up in `defining`.
const char *leaving_fault(Fixer *fixer, const Site *site, const Fit *fit, Scope *defining);

#endif
