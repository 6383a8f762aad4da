// From the paths on the command line to the files that a run analyses.
#ifndef CUFIX_INPUT_TARGETS_H
#define CUFIX_INPUT_TARGETS_H

#include "input/changes.h"
#include "input/header_place.h"

typedef struct {
    const char *path; // absolute and free of links
    const Folder *folder;
    Folder *root; // listed
    const Config *config;
    HeaderPlace header;          // unless the settings name one
    Strings links;               // symbolic links that were seen to lead here
    const ChangedLines *changed; // with --since; NULL stands for every line
} Target;

// Sorted by path; each file stands once.
typedef Array(Target) Targets;

// Errors and warnings go to the workspace.
Targets targets_find(Workspace *workspace);

// With --since: asks git again, after files have changed. Some targets may go.
void targets_keep_changed(Workspace *workspace, Targets *targets);

// The settings in force, with the command line's on top.
Settings target_settings(Arena *arena, const Workspace *workspace, const Target *target);

// The folder that patches and CI reports name their files from: the repository's top level.
const char *targets_base(Workspace *workspace, const Targets *targets);

#endif
