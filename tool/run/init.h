// `cufix init`: a first .cufix.yaml, from what the project already does.
#ifndef CUFIX_RUN_INIT_H
#define CUFIX_RUN_INIT_H

#include "input/options.h"
#include "report/console.h"

// Writes it at the git top level, else in the working folder. Returns the exit status.
int init_project(Arena *arena, Console *console, const Options *options);

#endif
