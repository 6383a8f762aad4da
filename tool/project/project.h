// The index of a project's own files. It reads a file only when a question needs it.
#ifndef CUFIX_PROJECT_PROJECT_H
#define CUFIX_PROJECT_PROJECT_H

#include "base/array.h"

typedef struct Project Project;

// `files` are the absolute paths of all sources below the absolute `root`, excluded ones too,
// in any order. Both are copied. Opening reads no file.
Project *project_open(const char *root, const Strings *files);
void project_close(Project *project);

#endif
