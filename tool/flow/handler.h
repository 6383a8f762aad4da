// Which of the program's own handlers stand around a place, for the choice among its checks.
#ifndef CUFIX_FLOW_HANDLER_H
#define CUFIX_FLOW_HANDLER_H

#include "flow/node.h"

typedef Array(const Node *) Reads;

// Adds those that can see an error of the call or launch at this offset, in any build. Returns
// false if the function's graphs do not lead to that site.
bool find_later_reads(Arena *arena, Function *function, uint32_t offset, Reads *reads);

// Whether a `noexcept` function calls this one, directly or not; or a destructor, if those count.
bool is_called_without_throw(Function *function, bool counts_destructors);

#endif
