// stale-error: a tolerated failure that a later check reads as another's.
#include "rules/rule.h"

#include "base/path.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (!site_has_fault(site, FAULT_LEFTOVER)) return (Verdict){0};

    const WrongCheck *wrong = site->wrong;
    return (Verdict){
        .message = arena_printf(arena,
                                "%s of %s is tolerated but stays the last error, so a later check "
                                "blames it on other work",
                                wrong->name ? wrong->name : "a failure", site->subject),
        .advice = arena_printf(
            arena,
            "It is read at %s:%u. Clear it where it is tolerated: `(void)%sGetLastError();`.",
            path_name(wrong->reader->path), wrong->reader->line,
            library_row(site->library)->prefix)};
}

const RuleDefinition rule_stale_error = {"stale-error", judge};
