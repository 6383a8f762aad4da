// The rules' pages from docs/rules, which the binary holds.
#ifndef CUFIX_REPORT_RULE_PAGE_H
#define CUFIX_REPORT_RULE_PAGE_H

#include "rules/registry.h"

typedef struct {
    const char *markdown; // the whole page
    const char *summary;  // its first line below the title
} RulePage;

RulePage rule_page(Arena *arena, Rule rule);

#endif
