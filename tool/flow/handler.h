// Which of the program's own handlers stand around a place, for the choice among its checks.
#ifndef CUFIX_FLOW_HANDLER_H
#define CUFIX_FLOW_HANDLER_H

#include "flow/node.h"

typedef Array(const Node *) Reads;

// Those that can see an error of the call or launch at this offset, in any build.
Reads later_reads(Arena *arena, Project *project, Function *function, uint32_t offset);

// Whether a destructor of the project calls the function, directly or not.
bool is_called_by_destructor(Project *project, Function *function);

#endif
