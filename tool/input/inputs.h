// The files and folders that the command line names, and how far a link among them may lead.
#ifndef CUFIX_INPUT_INPUTS_H
#define CUFIX_INPUT_INPUTS_H

#include "input/workspace.h"

typedef struct {
    const char *named; // absolute
    const char *real;  // the same, free of links
    bool is_folder;
} Input;
typedef Array(Input) Inputs;

// Errors go to the workspace, whose `inputs` are set too.
Inputs inputs_find(Workspace *workspace);

// For a link that a folder holds: returns NULL and sets `real`, or returns why it is not followed.
const char *inputs_follow_link(Workspace *workspace, const char *link, const char **real);

#endif
