// Whether a check runs its call again, or reads the last error again.
#ifndef CUFIX_CHECKS_REPETITION_H
#define CUFIX_CHECKS_REPETITION_H

#include "checks/inspection.h"

Fault find_repetition(const Inspection *inspection);

#endif
