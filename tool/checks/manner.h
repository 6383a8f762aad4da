// How a check fails, in one word. Where the flow cannot tell, the names that it calls are heard.
#ifndef CUFIX_CHECKS_MANNER_H
#define CUFIX_CHECKS_MANNER_H

#include "project/scope.h"

// Where builds or paths differ, the later one counts.
typedef enum {
    MANNER_LOGS,
    MANNER_UNKNOWN, // it may do any of the following
    MANNER_RETURNS,
    MANNER_JUMPS,
    MANNER_THROWS,
    MANNER_ENDS,
} Manner;

// "throws", "only logs", ...
const char *manner_name(Manner manner);

// Whether a name that the project does not define may be taken for a check's.
bool sounds_like_check(const Symbol *name);

// Those of GoogleTest that return, with no value.
bool is_test_assertion(const Symbol *name);

// Of such a check.
Manner manner_of_name(const Symbol *name);

// Of an expansion whose flow goes on after a failure. It only logs if all that it calls is
// harmless: `Raise() = Message() << text` throws from an operator, which no graph shows.
Manner manner_of_calls(Scope *scope, const Code *code);

#endif
