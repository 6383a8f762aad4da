// repeated-call: a check that evaluates its call twice.
#include "rules/rule.h"

static const char *message_for(Arena *arena, const Site *site, const char *check) {
    switch (site->wrong->variety) {
    case CASE_SECOND_READ:
        return arena_printf(
            arena, "%s reads the last error twice, and the second read finds \"no error\"", check);
    case CASE_EVEN_ON_SUCCESS:
        return arena_printf(arena, "%s runs its call twice, even when that succeeds", check);
    default:
        return arena_printf(
            arena, "%s runs a failed call again, and reports the result of that second try", check);
    }
}

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (!site_has_fault(site, FAULT_REPETITION)) return (Verdict){0};

    const char *check = site->wrong->name ? site->wrong->name : "this check";
    Text type = {library_row(site->library)->status_types, 0};
    type.length = strcspn(type.bytes, " ");
    const char *advice = arena_printf(
        arena, "Evaluate it once, as in `%.*s status = %s;`, and use only `status` after that.",
        TEXT_ARG(type),
        site->wrong->name && site->wrong->variety != CASE_SECOND_READ
            ? "(call)"
            : arena_printf(arena, "%s(%s)", site->subject,
                           site->wrong->variety == CASE_SECOND_READ ? "" : "..."));
    return (Verdict){.message = message_for(arena, site, check),
                     .advice = advice,
                     .cause = check_as_cause(site)};
}

const RuleDefinition rule_repeated_call = {"repeated-call", judge};
