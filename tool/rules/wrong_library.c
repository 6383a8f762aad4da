// wrong-library: a status that is taken for another library's.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (!site_has_fault(site, FAULT_MISMATCH)) return (Verdict){0};

    const WrongCheck *wrong = site->wrong;
    const LibraryRow *own = library_row(site->library);
    const char *other = library_name(wrong->other);
    const char *status =
        site->check ? arena_printf(arena, "in %s, a %s status", site->check->text, own->name)
                    : arena_printf(arena, "the %s status of %s", own->name, site->subject);

    if (wrong->variety == CASE_CONSTANT)
        return (Verdict){
            .message = arena_printf(
                arena,
                "%s is compared with %s, a %s constant whose number may mean another failure",
                status, wrong->name, other),
            .advice = arena_printf(arena, "Compare it with a constant of the same type as %s.",
                                   own->success),
            .cause = check_as_cause(site)};

    return (Verdict){
        .message = arena_printf(
            arena, "%s goes to %s, which takes a %s status, so a failure gets an unrelated name",
            status, wrong->name, other),
        .advice =
            arena_printf(arena,
                         "Give %s calls a check of their own, as in `if (status != %s)`, with "
                         "that library's text or the bare number.",
                         own->name, own->success),
        .cause = check_as_cause(site)};
}

const RuleDefinition rule_wrong_library = {"wrong-library", judge};
