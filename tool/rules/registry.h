// Runs every rule over the sites of a file.
#ifndef CUFIX_RULES_REGISTRY_H
#define CUFIX_RULES_REGISTRY_H

#include "rules/finding.h"

const char *rule_name(Rule rule);

// RULE_COUNT if no rule has this name.
Rule rule_named(Text name);

// In the order of Rule.
Strings rule_names(Arena *arena);

typedef struct {
    Site site;
    Rule rule;
    Verdict verdict;
    bool is_suppressed; // by a comment, or by `ignore` in the settings
} Judgement;

typedef Array(Judgement) Judgements;

// One for each thing that a rule has to say, sorted by position.
Judgements rules_run(Arena *arena, const Unit *unit, const Sites *sites, const Settings *settings);

#endif
