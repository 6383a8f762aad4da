// endless-poll: a loop that takes every status of a query for "not ready".
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (!site_has_fault(site, FAULT_ENDLESS_POLL)) return (Verdict){0};

    const char *loop = site->wrong->name ? site->wrong->name : "this loop";
    const char *prefix = library_row(site->library ? site->library : LIBRARY_RUNTIME)->prefix;
    const char *not_ready = site->library == LIBRARY_DRIVER
                                ? "CUDA_ERROR_NOT_READY"
                                : arena_printf(arena, "%sErrorNotReady", prefix);
    return (Verdict){
        .message = arena_printf(arena,
                                "%s takes every failure of %s for \"not ready\", so after a "
                                "kernel's fault it never ends",
                                loop, site->subject),
        .advice = arena_printf(
            arena, "Wait only while `status == %s`, and check the status after the loop.",
            not_ready),
        .cause = check_as_cause(site)};
}

const RuleDefinition rule_endless_poll = {"endless-poll", judge};
