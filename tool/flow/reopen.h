// A function's tokens once more, for the few questions that its lasting graph cannot answer.
#ifndef CUFIX_FLOW_REOPEN_H
#define CUFIX_FLOW_REOPEN_H

#include "flow/graph.h"

// A function of more tokens than this, before its macros are expanded, is not read again.
enum { REOPEN_LIMIT = 5000 };

// The graphs and the body last until it returns.
typedef void BodyReader(const Graphs *graphs, const Body *body, void *data);

// Calls the reader for each expansion of the function's body.
void function_reopen(Project *project, const Declaration *definition, BodyReader *reader,
                     void *data);

#endif
