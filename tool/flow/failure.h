// Which way a test goes when a status has failed, and the code that runs only then.
#ifndef CUFIX_FLOW_FAILURE_H
#define CUFIX_FLOW_FAILURE_H

#include "names/callee.h"

// Of the edges that leave a test, by their place in `next`: whether this one can be taken when the
// statuses in the test have failed. `status` is a local that is known to hold one, or NULL.
bool failure_can_take(const Context *context, const Statement *test, size_t edge,
                      const Local *status);

// Whether the edge is there for a failure.
bool is_failure_edge(const Context *context, const Statement *test, size_t edge);

// Whether the test is of a status that has failed already: `if (e != cudaSuccess) { CHECK(e); }`
bool tests_known_failure(const Context *context, const Statement *test);

// For each statement of the body: whether every way to it takes such an edge, or a `catch`.
const bool *statements_after_failure(const Context *context, const Body *body);

#endif
