// Whether a failure is thrown out of a function that must not throw.
#ifndef CUFIX_CHECKS_ESCAPE_H
#define CUFIX_CHECKS_ESCAPE_H

#include "checks/inspection.h"

// The call may also be of a function whose own check throws.
Fault find_escape(const Inspection *inspection);

#endif
