// `cufix explain FILE:LINE`.
#ifndef CUFIX_RUN_EXPLAIN_H
#define CUFIX_RUN_EXPLAIN_H

#include "run/session.h"

// Prints what the worker has found out about the session's one target. Returns the exit status.
int explain_print(Session *session);

#endif
