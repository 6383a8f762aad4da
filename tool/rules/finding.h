// What cufix reports about one place in a file.
#ifndef CUFIX_RULES_FINDING_H
#define CUFIX_RULES_FINDING_H

#include "model/edit.h"
#include "rules/rule.h"

typedef struct {
    Rule rule;
    uint32_t begin, end; // byte offsets; the end is just past the last byte
    const char *subject; // the function called or the kernel launched; "" if there is none
    const char *message;
    const char *advice; // "" if there is nothing to add
    Edits edits;        // the fix, without the include; empty if the finding is not fixable
    Cause cause;
    const char *check;        // the name that the fix writes, or NULL
    const char *left_because; // in a few words, if no check fits where one could stand; or NULL
    Strings ranking; // the project's checks that were tried, a line each; only `explain` sees it
} Finding;

// Sorted by position.
typedef Array(Finding) Findings;

#endif
