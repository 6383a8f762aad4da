// Runs of `fix` take turns in a project, so that none analyses a tree that another has half fixed.
#ifndef CUFIX_RUN_TURN_H
#define CUFIX_RUN_TURN_H

#include "run/session.h"

// Comes between finding the targets and analysing them. A run that writes waits for its turn, and
// takes back what a killed `--verify` left; any other reports that. False, after an error, if the
// run must not go on.
bool turn_take(Session *session);

#endif
