// The calls and launches of a statement, in the order in which they end.
#ifndef CUFIX_FLOW_EVENT_H
#define CUFIX_FLOW_EVENT_H

#include "flow/node.h"

typedef struct {
    NodeKind kind; // NODE_STEP for a body that stands in the statement, or a check from outside
    Call call;     // for a launch, `range` alone
    Range kernel;
    Library runtime;        // of a launch
    bool is_statement_only; // `hipLaunchKernelGGL(...)`, which is no expression
    bool is_broken;         // a `<<<` that is no whole launch
    bool is_optional, is_transparent;
    Callee callee;
    const Body *body;
    unsigned reaction; // of a check from outside; else 0

    const Context *context;
    Node *node;
} Event;

typedef Array(Event) Events;

// What is never run, as in `sizeof`, has none.
Events events_of(const Context *context, const Statement *statement);

// The call of the destructor of the object that a local is. Its kind is NODE_STEP if there is none.
Event destruction_of(const Context *context, const Local *local);

#endif
