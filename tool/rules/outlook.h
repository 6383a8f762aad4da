// What happens, on the paths that lead on from some place, to an error in the last-error slot.
#ifndef CUFIX_RULES_OUTLOOK_H
#define CUFIX_RULES_OUTLOOK_H

#include "project/scope.h"

// A set of what some path does. A launch's error may wait for its read; a runtime call's counts as
// read only across other runtime calls and call-free statements. The same set describes a piece
// of code: what it does to an error that is pending when it starts.
enum {
    LAUNCH_READ = 1U << 0U,
    LAUNCH_RETURNED = 1U << 1U, // the function returns what it read
    LAUNCH_PARTLY = 1U << 2U,   // some callers read it
    LAUNCH_LOST = 1U << 3U,
    LAUNCH_PENDING = 1U << 4U, // it is still there at the end of the body
    LAUNCH_BREAKS = 1U << 5U,  // or at a `break` out of a macro
    LAUNCH_RETURNS = 1U << 6U, // or at a `return` in a macro
    LAUNCH_ANY = (1U << 7U) - 1,

    CALL_READ = 1U << 7U,
    CALL_READ_LATE = 1U << 8U, // after a launch
    CALL_LOST = 1U << 9U,
    CALL_PENDING = 1U << 10U,
    CALL_PENDING_LATE = 1U << 11U,
    CALL_ANY = (1U << 12U) - 1 - LAUNCH_ANY,
};
typedef unsigned Outlook;

// From the end of an expression of the scope's file, through the callers in that file.
// Nothing is pending in the result.
Outlook outlook_after(Scope *scope, const Code *code, Range expression);

// The CALL_ part of that, which needs no look at a function's callers.
Outlook outlook_after_call(Scope *scope, const Code *code, Range call);

// From the end of an expression, where `start` is open, to the end of the body_around it. With
// `in_region`, leaving an OpenMP parallel region loses the error.
Outlook outlook_within(Scope *scope, const Code *code, Range expression, Outlook start,
                       bool in_region);

// The function, macro or lambda that a body is run as a part of; often the body itself.
const Body *body_around(const Body *body);

// Of running a whole body. What it does once a status has failed is left out. A function that may
// leave a launch's error pending counts as any other call.
Outlook outlook_of_body(Scope *scope, const Body *body);

// Of running one piece of code and then another.
Outlook outlook_then(Outlook first, Outlook next);

static inline bool outlook_reads_launch(Outlook outlook) {
    Outlook launch = outlook & LAUNCH_ANY;
    return launch && !(launch & ~(Outlook)(LAUNCH_READ | LAUNCH_RETURNED));
}

#endif
