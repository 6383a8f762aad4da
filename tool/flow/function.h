// The bodies and the callers of the project's functions, read when they are first needed.
#ifndef CUFIX_FLOW_FUNCTION_H
#define CUFIX_FLOW_FUNCTION_H

#include "flow/node.h"

// Those that a call or a reference may be of. Empty if none has a body in the project.
const Functions *functions_called(Node *node);

// Fills `routines`.
Function *function_with_routines(Project *project, Function *function);

// Fills `calls`, from every file that can have one.
Function *function_with_calls(Project *project, Function *function);

// A function that only releases, hints or probes is treated as those calls are.
Role role_of_functions(Node *call);

#endif
