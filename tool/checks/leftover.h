// Whether a failure that the program goes on from is later read as another's.
#ifndef CUFIX_CHECKS_LEFTOVER_H
#define CUFIX_CHECKS_LEFTOVER_H

#include "checks/inspection.h"

Fault find_leftover(const Inspection *inspection);

#endif
