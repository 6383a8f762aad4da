// The statements that can run once a call has returned a certain status.
//
//     for (Position *at; (at = walk_next(&walk));)
//         if (the path goes on) walk_on(&walk, at);
#ifndef CUFIX_FLOW_WALK_H
#define CUFIX_FLOW_WALK_H

#include "flow/graph.h"
#include "flow/supposition.h"

typedef struct {
    const Statement *statement;
    size_t first_event; // those before it have run
    Supposition given;

    // The branch around the statement that the opposite status does not lead into, or NULL. After
    // `if (e == cudaSuccess) return;` it is the block around that test.
    const Statement *branch;
    const Statement *decider; // the test that chose the branch
    bool is_tested;           // some test so far has looked at the status
    unsigned marks;           // the caller's own
} Position;

// A walk is cut short at this many positions, and at a statement with more calls than that.
enum { WALK_LIMIT = 400, STATEMENT_CALL_LIMIT = 64 };

typedef struct {
    const Graphs *graphs;
    const Condition *context; // of the builds that count, as Node has it
    bool is_default_only;     // of those
    bool lets_others_fail;    // else all other statuses are taken to be success
    bool is_cut_short;

    Array(Position *) positions;
    size_t done;
} Walk;

// From the end of the call, which has yielded `held`.
Walk walk_after_call(const Graphs *graphs, const Event *call, Supposed status, Held held);

// From any position.
Walk walk_from(const Graphs *graphs, const Condition *context, Position start);

// A copy that the caller may change. NULL once every path has ended.
Position *walk_next(Walk *walk);

// Goes on to all that can follow the statement.
void walk_on(Walk *walk, const Position *at);

// Goes on to the handlers that a throw there reaches. Returns whether there are any.
bool walk_to_handlers(Walk *walk, const Position *at);

static inline const Events *events_at(const Graphs *graphs, const Statement *statement) {
    return &graphs->bodies[statement->body->index].events[statement->index];
}

bool statement_holds(const Statement *outer, const Statement *inner);

// Whether a `return` at the statement, or the end of the body, leaves the function.
bool leaves_function(const Graphs *graphs, const Statement *statement);

// The innermost `try` of the function whose handlers a throw at the statement reaches, or NULL.
const Statement *try_that_catches(const Graphs *graphs, const Statement *statement);

#endif
