// What cufix reports about one place in a file.
#ifndef CUFIX_MODEL_FINDING_H
#define CUFIX_MODEL_FINDING_H

#include "base/text.h"
#include "model/edit.h"

typedef enum {
    RULE_UNCHECKED_CALL,
    RULE_UNCHECKED_LAUNCH,
    RULE_UNREAD_STATUS,
    RULE_ASSERT_ONLY_CHECK,
    RULE_NOT_ANALYSED,
    RULE_UNUSED_SUPPRESSION,
    RULE_COUNT,
} Rule;

typedef struct {
    Rule rule;
    uint32_t begin, end; // byte offsets; the end is just past the last byte
    const char *subject; // the function called or the kernel launched; "" if there is none
    const char *message; // what is wrong
    const char *advice;  // why it is not fixed and what to do by hand, or why the fix only warns;
                         // "" if there is nothing to add
    Edits edits;         // the fix, without the include; empty if the finding is not fixable
} Finding;

// Sorted by position.
typedef Array(Finding) Findings;

// "unchecked-call", ...
const char *rule_name(Rule rule);

// RULE_COUNT if no rule has this name.
Rule rule_named(Text name);

#endif
