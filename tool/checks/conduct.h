// What the code after a call does about a certain status, the functions that it calls included.
#ifndef CUFIX_CHECKS_CONDUCT_H
#define CUFIX_CHECKS_CONDUCT_H

#include "checks/deeds.h"

// Functions that call functions are followed this far. Past that, their names are guessed at.
enum { CONDUCT_DEPTH_LIMIT = 4 };

// A walk, and the deeds that it has met.
typedef struct {
    Walk walk;
    Deeds deeds;
    bool is_brief; // a branch is followed only up to its first open test, or its first CUDA work
    int depth;     // of calls
    Spot function; // that the walk has been led into
} Conduct;

// Notes what the statement does, and learns the results of its calls. Returns whether the path goes
// on from it.
bool conduct_step(Conduct *conduct, Position *at);

// Walks on until nothing more depends on the status.
Deeds conduct_finish(Conduct conduct);

// From the end of a call that has returned the status.
Deeds deeds_after(const Graphs *graphs, const Event *call, Supposed status);

// The same, if the call fails.
Deeds deeds_on_failure(const Graphs *graphs, const Event *call);

#endif
