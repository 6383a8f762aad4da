// The settings that fit a project, and the facts that they rest on.
#ifndef CUFIX_INIT_PROPOSAL_H
#define CUFIX_INIT_PROPOSAL_H

#include "init/dry_run.h"
#include "init/folders.h"
#include "init/policy.h"

typedef struct {
    Strings vendored;
    Policy policy;
    bool strict_launches, strict_calls;
    bool uses_own_checks, without_header;

    ProjectChecks checks;
    FixCounts counts;
} Proposal;

Proposal proposal_for(Arena *arena, Project *project, const Folders *folders);

#endif
