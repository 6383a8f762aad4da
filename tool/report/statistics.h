// --statistics: findings counted by rule, function and folder.
#ifndef CUFIX_REPORT_STATISTICS_H
#define CUFIX_REPORT_STATISTICS_H

#include "base/map.h"
#include "report/format.h"

typedef struct {
    const char *name;
    size_t findings, fixable;
} Tally;

typedef struct {
    Map by_name;
    Array(Tally *) rows;
} Table;

// Zeroed Statistics are empty.
typedef struct {
    Table rules, functions, folders;
} Statistics;

void statistics_add(Arena *arena, Statistics *statistics, const FileReport *file);

// Three tables, the largest counts first; nothing if there were no findings.
void statistics_print(Statistics *statistics, FILE *stream);

#endif
