// The test of a loop that goes by the function's own counters: `left > 0`, `i < events.size()`
#ifndef CUFIX_CHECKS_COUNTER_H
#define CUFIX_CHECKS_COUNTER_H

#include "syntax/variable.h"

// Whether the test keeps its value until another statement of its body changes a local in it.
bool tests_only_counters(const Statement *test);

// Whether the statement may change a local of the test.
bool may_change_counter(const Statement *statement, const Statement *test);

#endif
