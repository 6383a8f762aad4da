// Whether a site offers what a check needs: a language, headers, an object, names.
#ifndef CUFIX_FIX_NEEDS_H
#define CUFIX_FIX_NEEDS_H

#include "fix/fit.h"

// Returns NULL, or what is missing.
const char *needs_fault(const Attempt *attempt);

#endif
