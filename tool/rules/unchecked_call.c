// unchecked-call: a status that is dropped.
#include "rules/verdict.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    if (site->kind != SITE_CALL || (site->use != STATUS_DROPPED && site->use != STATUS_UNCHECKED))
        return (Verdict){0};

    if (role_may_be_dropped(site->role) || (site->last_error.is_covered && !settings->strict_calls))
        return (Verdict){0};

    Verdict verdict =
        verdict_for(site, arena_printf(arena, "the status of %s is dropped", site->subject));
    verdict.cause = check_as_cause(site);
    return verdict;
}

const RuleDefinition rule_unchecked_call = {"unchecked-call", judge};
