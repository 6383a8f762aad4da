// Whether a status is taken for another library's.
#ifndef CUFIX_CHECKS_MISMATCH_H
#define CUFIX_CHECKS_MISMATCH_H

#include "checks/inspection.h"

Fault find_mismatch(const Inspection *inspection);

#endif
