// What runs next: the edges between the statements of a body.
#ifndef CUFIX_SYNTAX_CONTROL_FLOW_H
#define CUFIX_SYNTAX_CONTROL_FLOW_H

#include "syntax/code.h"

// Fills `next` of each statement. A `throw` has no successor. A jump whose target is not in the
// body, and a `return` in a macro, go to the body's `leave`.
void control_flow_link(Arena *arena, Body *body);

#endif
