// What becomes of a status: in which builds it is read, and what a failure then leads to.
#ifndef CUFIX_FLOW_STATUS_H
#define CUFIX_FLOW_STATUS_H

#include "flow/node.h"

// A set. Its lowest bits are the builds that read it: BUILD_RELEASE, BUILD_DEBUG and BUILD_ANY.
enum {
    FATE_ASSERTED = 1U << 3U,
    FATE_DISCARDED = 1U << 4U,
    FATE_RETURNED = 1U << 5U,
    FATE_HANDED_ON = 1U << 6U, // to one of the project's functions
};

// Each takes the context as context_for gives it for the value's routine.

unsigned fate_of(Value *value, const Condition *context);

// Whether the default build reads it, with and without NDEBUG, or returns it.
bool is_read_by_default(Value *value, const Condition *context);

// A set of REACTION_ENDS and its kin; empty if nothing looks at the status.
unsigned reaction_of(Value *value, const Condition *context);

// Likewise, of how the call's functions can leave. REACTION_GOES_ON is that they return.
unsigned ending_of_callees(Node *call, const Condition *context);

// Whether the call's functions throw or exit on a failure, and return nothing but success.
// `has_defaults` is that the call leaves out their optional arguments.
bool fails_by_other_means(Node *call, bool has_defaults);

// The context in which a call's functions run.
static inline const Condition *context_at(const Node *node, const Condition *context) {
    return context ? context : node->condition;
}

#endif
