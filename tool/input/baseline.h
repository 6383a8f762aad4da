// A baseline file: the findings that a project has accepted for now, one a line.
//
//   # cufix baseline 1
//   src/solver.cu unchecked-call solve cudaMalloc 5f3c0e9d21a47b68 09c1
//   src/solver.cu unchecked-call solve cudaMalloc 5f3c0e9d21a47b68 09c1 2
#ifndef CUFIX_INPUT_BASELINE_H
#define CUFIX_INPUT_BASELINE_H

#include "base/map.h"
#include "rules/rule.h"

typedef struct {
    Rule rule;
    uint64_t hash;        // of the site's code
    uint16_t neighbour;   // a hash of the statement before it, to tell copies apart
    const char *function; // or the macro that the site stands in; "" if there is neither
    const char *subject;  // for the reader only
} BaselineEntry;

// A second copy of a call has an entry of its own.
typedef Array(BaselineEntry) BaselineEntries;

typedef struct {
    const char *path;
    BaselineEntries entries;
} BaselineFile;

// A zeroed Baseline is empty.
typedef struct {
    Map by_path;
    Array(BaselineFile *) files;
} Baseline;

// Each returns NULL, or "NAME:LINE: what is wrong". The result belongs to the arena.
const char *baseline_parse(Arena *arena, const char *name, Text text, Baseline *baseline);

// For a file that is about to be rewritten: it may be empty, and both sides of a conflict count.
const char *baseline_parse_unmerged(Arena *arena, const char *name, Text text, Baseline *baseline);

// NULL if the baseline does not name the file.
const BaselineEntries *baseline_find(const Baseline *baseline, const char *path);

// The file's entries, to be changed.
BaselineEntries *baseline_entries(Arena *arena, Baseline *baseline, const char *path);

// The whole file. It does not depend on the order in which entries were added.
Text baseline_text(Arena *arena, const Baseline *baseline, const char *line_end);

#endif
