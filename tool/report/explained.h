// What `cufix explain FILE:LINE` prints.
#ifndef CUFIX_REPORT_EXPLAINED_H
#define CUFIX_REPORT_EXPLAINED_H

#include "rules/registry.h"

typedef struct {
    const Source *source;
    uint32_t line;
    const char *folder; // that paths are shown from
    const Sites *sites;
    const Judgements *judgements;
    const Findings *findings;
} Explained;

// A paragraph for each site that touches the line.
const char *explained_line(Arena *arena, const Explained *explained);

#endif
