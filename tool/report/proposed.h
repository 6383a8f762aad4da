// What `cufix init` writes and says.
#ifndef CUFIX_REPORT_PROPOSED_H
#define CUFIX_REPORT_PROPOSED_H

#include "init/proposal.h"

#include <stdio.h>

// The text of .cufix.yaml.
void proposed_settings(Arena *arena, FILE *stream, const Proposal *proposal);

// The table of the project's checks, and how many findings they will fix.
void proposed_checks(Arena *arena, FILE *stream, const Proposal *proposal, const char *root);

#endif
