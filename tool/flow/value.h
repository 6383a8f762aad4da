// Follows each status from its call, through locals, to all that takes it.
#ifndef CUFIX_FLOW_VALUE_H
#define CUFIX_FLOW_VALUE_H

#include "flow/graph.h"

// Gives values to the calls that yield a status, and to the parameters that may be handed one.
void values_find(Graphs *graphs);

// Of any expression, in the arena of the nodes.
Value *value_of(Graphs *graphs, Range expression);

#endif
