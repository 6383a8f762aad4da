// The fourth promise as assertions: a fix only inserts, and a second one changes nothing.
#ifndef CUFIX_TESTS_PROMISE_H
#define CUFIX_TESTS_PROMISE_H

#include "run/analyse.h"

// The fixed text. Aborts if the second look refuses the fix, if a finding lies outside the text, or
// if the fix does anything but insert between tokens.
Text promise_fix(Arena *arena, AnalysisRequest request);

// Aborts if there is anything to fix. A project reads each path once, so a fixed text needs a new
// one.
void promise_is_fixed(Arena *arena, AnalysisRequest request);

// Aborts unless taking the edits out of `fixed` leaves `text`.
void promise_only_inserts(Text text, const Edits *edits, Text fixed);

// Whether the text could name a file outside its own folders. The harnesses read no such file.
bool may_include_outside(Text text);

#endif
