// The last stage for a file: what went wrong with it, and the findings that are left.
#ifndef CUFIX_RUN_REPORTING_H
#define CUFIX_RUN_REPORTING_H

#include "run/session.h"

// Reports the targets before `end` that are not yet reported, counts them for the summary, and
// releases their results.
void reporting_advance(Session *session, size_t end);

#endif
