// Under pre-commit, which sees changed files but not new ones.
#ifndef CUFIX_RUN_HOOK_H
#define CUFIX_RUN_HOOK_H

#include "run/session.h"

// Whether pre-commit is making a commit in which a target would include a copy of the header that
// is not part of it. Says which, and what to do.
bool hook_misses_header(Session *session);

#endif
