// What the files behind project.h and file.h share.
#ifndef CUFIX_PROJECT_INDEX_H
#define CUFIX_PROJECT_INDEX_H

#include "project/project_file.h"

struct Project {
    Arena arena;
    const char *root;
    Lister lister;
    enum { LISTED_NONE, LISTED_NEAR, LISTED_ALL } listed;
    Files files;  // sorted by path
    Map unlisted; // path to File

    // For contents.c.
    Tokenizer *tokenizer;
    Files expected; // in this round, and not yet handed to the tokenizer
    Files with_unit;
    Array(Unit *) stand_in_units;
    bool has_new_unit;
    File *saved; // whose text is at hand
    uint64_t round;

    // For includes.c.
    Map by_name;           // last component to Files
    Map by_included_name;  // last component to the Files that include such a name
    Map listed_folders[2]; // whose own files, and whose whole trees, are in by_included_name
};

// The file at an absolute path, or NULL. One outside the list counts too: a generated header that
// git ignores, or one above the root.
File *index_find(Project *project, const char *path);

// The files directly in a folder, among others.
Files index_files_around(Project *project, Arena *arena, const char *folder);

const Files *index_all(Project *project);
void index_sort(Files *files);
void index_free_units(Project *project);

#endif
