// What a project already does about errors: the facts behind `cufix init`.
#ifndef CUFIX_INIT_SURVEY_H
#define CUFIX_INIT_SURVEY_H

#include "model/settings.h"
#include "project/project.h"

typedef struct {
    ProjectMacros macros;       // the prevailing ones, found by what they do
    size_t uses[LIBRARY_COUNT]; // how many calls each of macros.call wraps today
    size_t launch_uses;         // likewise for macros.launch or macros.after_launch
    bool exit_on_cleanup_error; // the project checks its releases as it does any other call
} Survey;

// Reads `files` (absolute paths, without vendored code). The result belongs to the arena.
Survey survey_project(Arena *arena, Project *project, const Strings *files);

#endif
