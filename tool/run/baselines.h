// The baseline files of a run: which one governs a target, and writing one.
#ifndef CUFIX_RUN_BASELINES_H
#define CUFIX_RUN_BASELINES_H

#include "run/session.h"

// Reads each baseline that the run needs. A broken one is an error, and the targets that it governs
// are dropped.
void baselines_open(Session *session);

// What the target's baseline holds for it, or NULL.
const BaselineEntries *baselines_entries(Arena *arena, const Session *session,
                                         const Target *target);

// With --write-baseline: replaces what the file held for the target.
void baselines_record(Session *session, const Target *target, const BaselineEntries *entries);

// Counts the entries of files that are gone, or with --write-baseline writes the file.
void baselines_close(Session *session);

#endif
