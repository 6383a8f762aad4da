// `cufix check` and `cufix fix`.
#ifndef CUFIX_RUN_RUN_H
#define CUFIX_RUN_RUN_H

#include "input/options.h"
#include "report/console.h"

// Returns the exit status.
int run_files(Arena *arena, Console *console, const Options *options);

#endif
