// The stage of `fix` that follows the analysis: fixes go into the files, or into a patch.
#ifndef CUFIX_RUN_FIXING_H
#define CUFIX_RUN_FIXING_H

#include "run/session.h"

// Sets is_fixed, and reports each file that had to be left.
void fixing_run(Session *session);

// Reads the target and gives the text that was analysed, whether or not the file now holds its fix.
// Returns NULL, or why that cannot be done.
const char *fixing_read_old(Arena *arena, const Session *session, size_t index,
                            const Outcome *outcome, Text *old);

#endif
