// The variables in which code keeps a failure in a form of its own: `st = Status::OutOfMemory();`
#ifndef CUFIX_CHECKS_RECORD_H
#define CUFIX_CHECKS_RECORD_H

#include "flow/walk.h"

typedef Array(const Symbol *) Records;

// Adds what the statement changes, if only the call's failure leads to it.
void records_note(Arena *arena, Records *records, const Position *at, const Event *call);

// Whether the statement tests, checks or returns one of them, with an outcome that is not known.
bool records_decide(const Records *records, const Position *at);

#endif
