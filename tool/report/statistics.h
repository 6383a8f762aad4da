// The share of checked sites, and findings counted by rule, function and folder.
#ifndef CUFIX_REPORT_STATISTICS_H
#define CUFIX_REPORT_STATISTICS_H

#include "base/map.h"
#include "report/format.h"

// Of calls and launches.
typedef struct {
    size_t all, checked;
} SiteCount;

typedef struct {
    const char *name;
    size_t findings, fixable;
    SiteCount sites; // of a folder
    size_t others;   // the rows that this one sums up; 0 for an ordinary row
} Tally;

typedef Array(Tally) Tallies;

typedef struct {
    Map by_name;
    Array(Tally *) rows;
} Table;

// Zeroed Statistics are empty.
typedef struct {
    Tally total;
    size_t files;       // with findings
    size_t held;        // findings that a baseline holds, which are in no table
    bool is_of_changes; // only changed lines were looked at
    bool is_filtered;   // the command line has turned rules off
    bool has_errors;    // so some files may not be counted
    Table rules, functions, folders;
} Statistics;

void statistics_add_sites(Arena *arena, Statistics *statistics, const char *folder,
                          SiteCount sites);

// Those of one file.
void statistics_add_findings(Arena *arena, Statistics *statistics, const char *folder,
                             const Findings *findings);

// "86%", rounded down so that 100% means all; "-" if there are no sites.
const char *statistics_percent(Arena *arena, SiteCount sites);

// "86% of calls and launches are checked: 412 of 474."
const char *statistics_headline(Arena *arena, const Statistics *statistics);

// At most `limit` rows, with the most findings first. The last sums up those that do not fit.
Tallies statistics_top(Arena *arena, Table *table, size_t limit);

// --statistics: the headline, and three tables that fit a screen with it.
void statistics_print(Arena *arena, Statistics *statistics, FILE *stream);

#endif
