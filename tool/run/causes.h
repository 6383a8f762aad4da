// The definitions that findings name as their cause, as a report shows them.
#ifndef CUFIX_RUN_CAUSES_H
#define CUFIX_RUN_CAUSES_H

#include "run/session.h"

// Where the definition stands once the fixes are written. It lasts as long as the session, and the
// same cause gives the same pointer. NULL for a finding without a cause.
const ShownCause *causes_show(Session *session, Cause cause);

#endif
