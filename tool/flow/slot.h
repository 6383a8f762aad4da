// What becomes of an error in the last-error slot, on the paths that lead on from a node.
#ifndef CUFIX_FLOW_SLOT_H
#define CUFIX_FLOW_SLOT_H

#include "flow/node.h"

// A set of what some path does. PENDING is that the error is still there when the function returns.
// The same set is the summary of a piece of code: what it does to an error that is pending at its
// start.
enum {
    // In the default build. A launch's error may wait for its read.
    LAUNCH_PENDING = 1U << 0U,
    LAUNCH_READ = 1U << 1U,
    LAUNCH_RETURNED = 1U << 2U, // the function returns what it has read
    LAUNCH_LOST = 1U << 3U,
    LAUNCH_THROWN = 1U << 4U, // the function leaves by a `throw` of its own
    LAUNCH_OTHER_THREAD =
        1U << 5U, // the path leaves a parallel region, and each thread has its own slot
    LAUNCH_ALL = (1U << 6U) - 1,

    // A runtime call's error counts as read only across runtime calls and statements without calls.
    CALL_PENDING = 1U << 6U,
    CALL_PENDING_LATE = 1U << 7U, // after a launch
    CALL_READ = 1U << 8U,
    CALL_READ_LATE = 1U << 9U,
    CALL_LOST = 1U << 10U,
    CALL_ALL = (1U << 11U) - 1 - LAUNCH_ALL,

    // Under `strict` a launch's error must be read before the next CUDA call, launch or return.
    STRICT_PENDING = 1U << 11U,
    STRICT_READ = 1U << 12U,
    STRICT_LOST = 1U << 13U,
    STRICT_ALL = STRICT_PENDING | STRICT_READ | STRICT_LOST,

    // On any path of any build.
    ANY_PENDING = 1U << 14U,
    ANY_READ = 1U << 15U,
    ANY_LIVE_READ = 1U << 16U, // one that is not seen to end the program
    ANY_RETURNED = 1U << 17U,
    ANY_THROWING_CHECK = 1U << 18U, // of another runtime call, which a kernel's fault fails too
    ANY_ALL = ANY_PENDING | ANY_READ | ANY_LIVE_READ | ANY_RETURNED | ANY_THROWING_CHECK,

    SLOT_UNTOUCHED = LAUNCH_PENDING | CALL_PENDING | STRICT_PENDING | ANY_PENDING,
};

// Each takes the context as context_for gives it for the node's routine.

// What the node itself does, the functions that it calls included.
unsigned slot_effect(Node *node, const Condition *context);

// From the start of a node, and from its end, to the end of its function.
unsigned slot_from(Node *node, const Condition *context);
unsigned slot_after(Node *node, const Condition *context);

// From the return of a function, through all its callers and theirs. Nothing stays pending.
unsigned slot_in_callers(Project *project, Function *function);

// From the end of one of its calls.
unsigned slot_after_call(Node *call);

// Of running one piece of code and then another.
unsigned slot_then(unsigned first, unsigned next);

#endif
