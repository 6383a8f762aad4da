// What the folders of a project are for, as far as `cufix init` needs to know.
#ifndef CUFIX_INIT_FOLDERS_H
#define CUFIX_INIT_FOLDERS_H

#include "input/listing.h"

// Patterns are relative to the root and sorted, and none covers another of its list.
typedef struct {
    Strings vendored; // other people's code
    Strings python;   // what is built into a Python extension
    Strings own;      // the absolute paths of the sources that are not vendored
} Folders;

Folders folders_of(Arena *arena, const char *root, const Listing *listing);

#endif
