// The checks that a project has: the table that `cufix init` prints.
#ifndef CUFIX_INIT_SURVEY_H
#define CUFIX_INIT_SURVEY_H

#include "checks/habit.h"

// All the checks of one name.
typedef struct {
    const char *name;
    const char *path; // of the definition with the most uses; NULL if it is outside the project
    uint32_t line;
    size_t definitions;
    unsigned libraries; // a bit for each whose calls it takes
    bool is_for_launches;
    const char *on_failure; // "throws", or what is wrong with it
    size_t uses;
    size_t fixes; // for the dry run to count
} ProjectCheck;

typedef Array(ProjectCheck) ProjectChecks;

// Those that these files use or define, the most used first. Paths are absolute.
ProjectChecks survey_checks(Arena *arena, Project *project, const Strings *files);

// "runtime, cublas, launches"
const char *survey_subjects(Arena *arena, const ProjectCheck *check);

#endif
