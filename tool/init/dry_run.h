// What `fix` would do with some settings, counted. Nothing is written.
#ifndef CUFIX_INIT_DRY_RUN_H
#define CUFIX_INIT_DRY_RUN_H

#include "init/policy.h"
#include "init/survey.h"

typedef struct {
    size_t launches, strict_launches; // all, and those that `strict` would not report
    size_t calls, strict_calls;
} SiteCounts;

SiteCounts dry_run_sites(Project *project, const Strings *files);

typedef struct {
    size_t findings; // that a check would mend
    size_t fixed;
    size_t unmapped; // would be fixed with one more line in a porting header
} FixCounts;

// Also counts each check's `fixes`, and adds a row for one that the project does not use yet.
FixCounts dry_run_fixes(Arena *arena, Project *project, const Strings *files,
                        const Settings *settings, const Policy *policy, ProjectChecks *checks);

#endif
