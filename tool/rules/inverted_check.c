// inverted-check: a test that takes success for the failure.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (!site_has_fault(site, FAULT_INVERSION)) return (Verdict){0};

    const char *test = site->wrong->name ? site->wrong->name
                                         : arena_printf(arena, "the test of %s", site->subject);
    return (Verdict){
        .message = arena_printf(
            arena, "%s takes success for the failure, and lets a real failure pass", test),
        .advice = arena_printf(arena, "Success is zero. A failure is `status != %s`.",
                               library_row(site->library)->success),
        .cause = check_as_cause(site)};
}

const RuleDefinition rule_inverted_check = {"inverted-check", judge};
