// Whether a check's way out of the function, by `return`, a jump or a throw, is open at a site.
#ifndef CUFIX_FIX_LEAVING_H
#define CUFIX_FIX_LEAVING_H

#include "fix/fit.h"

// Returns NULL, or why it is not.
const char *leaving_fault(const Attempt *attempt);

#endif
