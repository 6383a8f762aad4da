// unused-suppression: a comment that suppresses nothing, or is wrong.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (site->kind != SITE_SUPPRESSION || (site->is_used && !site->cause)) return (Verdict){0};

    const char *message = site->cause
                              ? arena_printf(arena, "this suppression is wrong: %s", site->cause)
                              : "this comment suppresses nothing";
    return (Verdict){.message = message,
                     .advice = "Correct it, move it to the statement that it is for, or remove it.",
                     .form = FORM_NONE};
}

const RuleDefinition rule_unused_suppression = {"unused-suppression", judge};
