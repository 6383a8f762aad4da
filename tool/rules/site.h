// A finding together with what a fix must know of its place.
#ifndef CUFIX_RULES_SITE_H
#define CUFIX_RULES_SITE_H

#include "rules/callee.h"
#include "rules/launch.h"
#include "rules/surroundings.h"
#include "rules/use.h"

// From the boldest to the most careful.
typedef enum {
    FORM_FATAL,
    FORM_CLEANUP, // warns, unless the settings say otherwise
    FORM_WARN,    // always warns
    FORM_NONE,    // not changed
} Form;

typedef struct {
    Finding finding; // without edits
    Form form;
    const Code *code; // NULL for a finding that is about no call or launch
    Range range;
    Callee callee;
    Surroundings surroundings;
    bool views_differ; // on the statement that it stands in
} Site;
typedef Array(Site) Sites;

// A site that is not changed until a rule says so. `subject` is the callee or the kernel.
Site site_at(Scope *scope, Rule rule, const Code *code, Range range, Range subject);

void site_decide(Site *site, Form form, const char *advice);

// The verdicts that calls and launches share. Each returns whether it has decided.
bool site_decide_by_place(Scope *scope, Site *site);
bool site_decide_by_surroundings(Site *site);

#define DIRECTIVE_INSIDE                                                                          \
    "A directive stands inside this statement, and a macro's arguments may hold none. Store the " \
    "status and check it, or check the last error after a launch."

// One function a rule. Each returns whether there is a finding, and then fills the site.
bool rule_unchecked_call(Scope *scope, Site *site, Call call, Use use);
bool rule_unchecked_launch(Scope *scope, const Code *code, Launch launch, Site *site);
bool rule_unread_status(Scope *scope, Site *site, Use use);
bool rule_assert_only_check(Scope *scope, Site *site, Use use);

// These look at the whole file.
void rule_not_analysed(Scope *scope, const Flaws *broken_launches, Sites *sites);
// Removes the sites that comments suppress, and adds the comments that suppress none.
void rule_unused_suppression(Scope *scope, Sites *sites);

#endif
