// `cufix explain` and `cufix header`: the commands that print a text which the binary holds.
#ifndef CUFIX_RUN_TEXTS_H
#define CUFIX_RUN_TEXTS_H

#include "input/options.h"
#include "report/console.h"

// Each returns the exit status.
int texts_explain(Arena *arena, Console *console, const Options *options);
int texts_header(Arena *arena, Console *console, const Options *options);

#endif
