// What a call hands to a function, and which of the project's functions can take that.
#ifndef CUFIX_CHECKS_HANDOVER_H
#define CUFIX_CHECKS_HANDOVER_H

#include "flow/walk.h"

// Of later arguments nothing is known.
enum { HANDOVER_LIMIT = 8 };

// It has no padding and no token, so that it can be a key.
typedef struct {
    uint8_t held[HANDOVER_LIMIT]; // each a Held
    uint16_t derived;             // a bit for each argument that depends on the status
    uint16_t count;
    int32_t status; // the argument that is the status itself, or -1
} Handover;

Handover handover_at(const Supposition *given, const Event *call);

// Whether a parameter takes the status as that of some library, and of which.
Library handover_library(const Context *context, const Declaration *function, Handover handover);

// The overloads that suit the status best: its own type, then any type, then another library's.
Declarations handover_candidates(const Event *call, Handover handover, Library library);

// What is known at the start of a body that has been handed this.
Supposition handover_received(const Graphs *graphs, const Body *body, Handover handover,
                              Supposed status);

#endif
