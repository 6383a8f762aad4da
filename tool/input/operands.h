// Which words of the command line name files and folders.
#ifndef CUFIX_INPUT_OPERANDS_H
#define CUFIX_INPUT_OPERANDS_H

#include "input/workspace.h"

// Those before `--`; without any, the sources among the flags, where pre-commit and xargs put them;
// without those, ".". None, with an error in the workspace, if a word could be a path or a flag.
Strings operands_of(Workspace *workspace);

// Whether a file of this suffix is taken for a source when it is named. That is more than a folder
// yields, but not any: `cufix fix *` must spare README.md.
bool may_be_named(const char *path);

// Whether pre-commit chose the paths.
bool is_under_pre_commit(void);

#endif
