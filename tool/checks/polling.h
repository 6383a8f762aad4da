// Whether a loop that waits for a query never ends once that fails.
#ifndef CUFIX_CHECKS_POLLING_H
#define CUFIX_CHECKS_POLLING_H

#include "checks/inspection.h"

// The call may also be of a function that returns whether its query succeeded.
Fault find_endless_poll(const Inspection *inspection);

#endif
