// Which of the program's own handlers stand around a place, for the choice among its checks.
#ifndef CUFIX_FLOW_HANDLER_H
#define CUFIX_FLOW_HANDLER_H

#include "flow/node.h"

typedef Array(Node *) NodeList;

// Adds those that can see an error of the call or launch at this offset, in any build. Returns
// false if the function's graphs do not lead to that site.
bool find_later_reads(Arena *arena, Function *function, uint32_t offset, NodeList *reads);

// The function's calls whose failure it goes on from, and may leave in the slot up to this offset.
NodeList failures_before(Arena *arena, Function *function, uint32_t offset);

// `distance` is 0 for a call of the function itself.
typedef bool CallerTest(const Node *call, size_t distance, const void *context);

// Whether it holds for some call that leads to the function.
bool some_caller(Function *function, bool stops_at_try, CallerTest *holds, const void *context);

#endif
