// What the folders of a project are for, as patterns for the settings.
#ifndef CUFIX_INIT_FOLDERS_H
#define CUFIX_INIT_FOLDERS_H

#include "input/listing.h"

// Patterns are relative to the root and sorted, and none covers another of its list.
typedef struct {
    Strings vendored; // other people's code
    Strings own;      // the absolute paths of the sources that are not vendored
} Folders;

Folders folders_of(Arena *arena, const char *root, const Listing *listing);

// For an absolute path below the root: that file alone, or all at and below its folder.
const char *pattern_of_file(Arena *arena, const char *root, const char *path);
const char *pattern_of_folder(Arena *arena, const char *root, const char *path);

// Sorted, and without those that another covers.
Strings patterns_without_covered(Arena *arena, Strings *patterns);

#endif
