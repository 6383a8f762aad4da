// The index of a project's own files. It reads a file only when a question needs it.
#ifndef CUFIX_PROJECT_PROJECT_H
#define CUFIX_PROJECT_PROJECT_H

#include "base/array.h"

typedef struct Project Project;

// `files` are the absolute paths of all sources below the absolute `root`, excluded ones too,
// in any order. Both are copied. Opening reads no file.
Project *project_open(const char *root, const Strings *files);
// Lists the files on demand, for a run on one file: most need only the folders around it.
typedef struct {
    const char *folder; // below the root
    void *context;
    // The files at and below the folder, and directly in those above it; NULL to have `all` asked.
    const Strings *(*near)(void *context);
    const Strings *(*all)(void *context);
} Lister;

Project *project_open_unlisted(const char *root, Lister lister);
void project_close(Project *project);

// Reads every file's includes now, as the first question about a header would. Processes that are
// forked afterwards share that work. It does not reach libclang.
void project_read_includes(Project *project);

#endif
