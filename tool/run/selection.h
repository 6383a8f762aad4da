// Which of the things that the rules say of a file are reported and fixed, and the count of its
// checked sites.
#ifndef CUFIX_RUN_SELECTION_H
#define CUFIX_RUN_SELECTION_H

#include "input/baseline.h"
#include "report/statistics.h"

typedef struct {
    uint32_t first, last; // from 1, both included
} LineRange;
typedef Array(LineRange) LineRanges;

// Zeroed, it asks for all that is not suppressed.
typedef struct {
    const LineRanges *lines;         // only what touches these; NULL for every line
    const BaselineEntries *baseline; // not what this holds; may be NULL
    uint64_t ignored;                // the rules that are off, whose entries are never outdated
    bool records;                    // nothing, but an entry for each finding
} Wanted;

typedef struct {
    Judgements kept;
    Judgements held; // those that would have been kept, but for the baseline
    size_t outdated; // its entries that hold nothing
    BaselineEntries recorded;
} Selection;

Selection selection_of(Arena *arena, Scope *scope, const Judgements *all, const Wanted *wanted);

// `lines` may be NULL, which stands for every line.
bool selection_touches(const Source *source, const Site *site, const LineRanges *lines);

// A site whose error nobody reads is not checked, even if its finding is suppressed or held.
SiteCount selection_count_sites(const Source *source, const Sites *sites, const Judgements *all,
                                const LineRanges *lines);

#endif
