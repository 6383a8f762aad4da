// not-analysed: code whose structure could not be read, where that may hide a site.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)arena;
    (void)settings;
    if (site->kind != SITE_UNREAD_CODE) return (Verdict){0};

    return (Verdict){.message = site->cause,
                     .advice =
                         "Errors may be dropped here without a finding. Mend the code, or read it "
                         "yourself and suppress this.",
                     .form = FORM_NONE};
}

const RuleDefinition rule_not_analysed = {"not-analysed", judge};
