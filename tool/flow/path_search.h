// One path that shows why a node's outlook has some bit.
#ifndef CUFIX_FLOW_PATH_SEARCH_H
#define CUFIX_FLOW_PATH_SEARCH_H

#include "flow/node.h"

typedef Array(Node *) Nodes;

// From the end of `start`, where `pending` is one of LAUNCH_PENDING, CALL_PENDING and ANY_PENDING,
// to the nearest node that gives one of `wanted`. It holds the returns on the way, and the calls
// that they return to. The last node is a return if the error is lost there. Empty if there is
// none.
Nodes path_search(Arena *arena, Node *start, const Condition *context, unsigned pending,
                  unsigned wanted);

#endif
