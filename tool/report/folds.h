// Findings of one rule with the same cause, gathered across files to be shown as one.
#ifndef CUFIX_REPORT_FOLDS_H
#define CUFIX_REPORT_FOLDS_H

#include "base/map.h"
#include "report/format.h"

typedef struct {
    const ShownCause *cause;
    Rule rule;
    const char *message, *advice; // of the first finding
    size_t uses, files;
    Strings places;          // "a.cu:7", of the first few
    const char *last_file;   // that has a use
    const char *first_entry; // for the format: what it prints if no second use comes
} Fold;

// Zeroed Folds are empty.
typedef struct Folds {
    Map by_cause;
    Array(Fold *) all; // in the order of their first findings
} Folds;

// The fold that has taken the finding, or NULL if it stands by itself. `name` is the file's, as the
// format shows it.
Fold *folds_add(Arena *arena, Folds *folds, const FileReport *file, const char *name,
                const Finding *finding);

// The message, with the count of uses.
const char *folds_message(Arena *arena, const Fold *fold);

#endif
