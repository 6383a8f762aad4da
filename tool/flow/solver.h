// Solves equations over sets of bits to their least fixed point, on demand and without recursion.
#ifndef CUFIX_FLOW_SOLVER_H
#define CUFIX_FLOW_SOLVER_H

#include "base/array.h"
#include "syntax/condition.h"

typedef struct Task Task;

// One unknown. A zeroed cell has not been asked for.
typedef struct {
    unsigned value;
    bool is_solved;
    Task *task;
} Cell;

typedef Array(Task *) Tasks;

// A zeroed solver is ready for use.
typedef struct {
    Arena scratch;
    Tasks all, fresh, stale, patient;
    bool is_quiet; // nothing else was left to do when the running task began
    Task *running;
} Solver;

// The right side of an equation. It gets other unknowns from solver_ask, and may only gain bits
// when they do.
typedef unsigned Equation(void *subject, const Condition *context);

// Within an equation of the same solver, the value so far; else the final one.
unsigned solver_ask(Solver *solver, Cell *cell, Equation *equation, void *subject,
                    const Condition *context);

// For an equation that asks for its cells bit by bit. Returns true, once, if all that it has asked
// for so far has settled. Otherwise it will be evaluated again when that is so.
bool solver_wait(Solver *solver);

#endif
