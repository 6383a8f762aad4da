// From the sites of a file to its findings and all of its edits.
#ifndef CUFIX_FIX_PLAN_H
#define CUFIX_FIX_PLAN_H

#include "rules/registry.h"

typedef struct {
    Findings findings;
    Edits edits;
    Edits includes;
    Strings header_macros;
    bool throws;
} Plan;

// `header` is how the file would include cufix.h.
Plan plan_fix(Arena *arena, Scope *scope, const Settings *settings, const Judgements *judgements,
              const char *header, bool is_explained);

#endif
