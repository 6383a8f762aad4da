// What a rule is: a name, and a function from a site and the settings to a verdict.
#ifndef CUFIX_RULES_RULE_H
#define CUFIX_RULES_RULE_H

#include "model/settings.h"
#include "sites/site.h"

// What `fix` does at the site.
typedef enum {
    FORM_NONE, // nothing
    FORM_WARN,
    FORM_CLEANUP, // warns, unless the settings say otherwise
    FORM_FATAL,
} Form;

// A definition that is at fault wherever it is used.
typedef struct {
    const char *path; // absolute; NULL if the fault is the site's own
    uint32_t line;
} Cause;

static inline Cause check_as_cause(const Site *site) {
    return site->check ? (Cause){site->check->path, site->check->line} : (Cause){0};
}

typedef struct {
    const char *message; // what is wrong; NULL if nothing is
    const char *advice;  // what to do by hand, or why the fix only warns; may be NULL
    Form form;
    Cause cause;
} Verdict;

typedef struct {
    const char *name; // also that of its page in docs/rules/
    Verdict (*judge)(Arena *arena, const Site *site, const Settings *settings);
} RuleDefinition;

// The place of a rule in the registry.
typedef enum {
#define RULE(name) RULE_##name,
#include "rules/rules.inc"
#undef RULE
    RULE_COUNT,
} Rule;

#define RULE(name) extern const RuleDefinition rule_##name;
#include "rules/rules.inc"
#undef RULE

#endif
