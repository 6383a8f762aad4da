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

// Whether the two take the status as different types, and so are overloads.
bool handover_tells_apart(const Declaration *a, const Declaration *b, Handover handover);

// C++ refuses a status of another type without a cast. Whether this seems to be such a call, so
// that the build must take another overload, or another definition of the macro.
bool handover_is_refused(const Event *call, const Declaration *function, Handover handover,
                         Library library);

// What is known at the start of a body that has been handed this.
Supposition handover_received(const Graphs *graphs, const Body *body, Handover handover,
                              Supposed status);

#endif
