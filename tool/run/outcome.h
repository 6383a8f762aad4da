// What a worker tells the parent about one file, and its form on the way there.
#ifndef CUFIX_RUN_OUTCOME_H
#define CUFIX_RUN_OUTCOME_H

#include "run/analyse.h"

#include <stdio.h>

// The source text does not travel: the parent reads it again when it needs it.
typedef struct {
    uint64_t hash; // of the text that was analysed
    Analysis analysis;
} Outcome;

void outcome_pack(FILE *stream, const Outcome *outcome);

// The strings point into `bytes`, which outcome_pack wrote.
Outcome outcome_unpack(Arena *arena, const char *bytes);

#endif
