// assert-only-check: a check that NDEBUG removes.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (site->kind != SITE_CALL || site->use != STATUS_ASSERTED) return (Verdict){0};

    return (Verdict){
        .message = arena_printf(arena, "only assert reads the status of %s", site->subject),
        .cause = check_as_cause(site),
        .advice = "With NDEBUG the check is gone, and so is a call inside the assert. Replace "
                  "it with a check that stays in every build.",
        .form = FORM_NONE};
}

const RuleDefinition rule_assert_only_check = {"assert-only-check", judge};
