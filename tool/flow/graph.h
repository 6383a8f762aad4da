// From parsed code to the graphs of its functions.
#ifndef CUFIX_FLOW_GRAPH_H
#define CUFIX_FLOW_GRAPH_H

#include "flow/event.h"
#include "macros/variant.h"

// What belongs to one body while its tokens last.
typedef struct {
    Context context;
    Routine *routine;
    Function *function; // of a lambda that a local holds
    bool returns_status;

    // For each statement.
    Node **nodes; // the first that runs from there
    Events *events;
    const bool *after_failure;
    const struct Cleanups *cleanups;
} BodyGraph;

typedef struct {
    Arena *scratch; // lasts as long as the tokens
    const Code *code;
    BodyGraph *bodies; // by the index of the body
    Array(Event *) events;
    Event **by_open; // for the parenthesis of each call
    Map escapes;     // value.c
} Graphs;

// The nodes belong to `arena`, and have no values yet.
Graphs *graphs_build(Arena *arena, Arena *scratch, Scope *scope, const Variant *variant);

static inline Node *node_of(const Graphs *graphs, const Statement *statement) {
    return graphs->bodies[statement->body->index].nodes[statement->index];
}

// Whether it, or a statement that its body stands in, runs only after a failure.
bool runs_after_failure(const Graphs *graphs, const Statement *statement);

#endif
