// Whether success leads to the code for a failure.
#ifndef CUFIX_CHECKS_INVERSION_H
#define CUFIX_CHECKS_INVERSION_H

#include "checks/inspection.h"

Fault find_inversion(const Inspection *inspection);

#endif
