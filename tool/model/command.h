// One entry of a compile database.
#ifndef CUFIX_MODEL_COMMAND_H
#define CUFIX_MODEL_COMMAND_H

#include "base/array.h"

typedef struct {
    const char *folder; // absolute; where the command runs
    const char *path;   // absolute; the source that it compiles
    Strings words;      // the program, then its arguments
} Command;

typedef Array(Command) Commands;

#endif
