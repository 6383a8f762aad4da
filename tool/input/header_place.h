// Where a file's copy of cufix.h belongs, so that it travels with the file when that is installed,
// packaged or compiled under another name.
#ifndef CUFIX_INPUT_HEADER_PLACE_H
#define CUFIX_INPUT_HEADER_PLACE_H

#include "input/workspace.h"

typedef struct {
    const char *path; // of the nearest copy, or of the one to write
    Strings twins;    // further copies, one beside each link to the file
} HeaderPlace;

// `file` is absolute and free of links.
HeaderPlace header_place_of(Workspace *workspace, Folder *root, const char *file);

#endif
