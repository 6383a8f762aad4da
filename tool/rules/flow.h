// The data flow behind outlooks. It is solved only as far as an error can get, since each call on
// the way may mean reading another file.
#ifndef CUFIX_RULES_FLOW_H
#define CUFIX_RULES_FLOW_H

#include "rules/outlook.h"

enum { PENDING = LAUNCH_PENDING | CALL_PENDING | CALL_PENDING_LATE };

typedef Array(const Statement *) Statements;

// How a body is looked at.
typedef struct {
    Scope *scope;
    const Arm *arm; // only the arms that can be compiled with this one count; may be NULL
    bool as_helper; // see outlook_of_body
    bool in_region; // the end of an OpenMP parallel region loses the error
} Stance;

// Whether the statement is an OpenMP parallel region of its body, or stands in one.
bool statement_is_parallel(const Statement *statement);

// Of the statement alone.
Outlook flow_effect(Stance stance, const Statement *statement);

// From the start of a statement to the end of its body.
Outlook flow_entering(Stance stance, const Statement *statement);

// From the end of a statement, where `open` is open, to the end of its body.
Outlook flow_leaving(Stance stance, const Statement *statement, Outlook open);

#endif
