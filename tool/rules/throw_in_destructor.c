// throw-in-destructor: a check that throws where nothing may be thrown.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (!site_has_fault(site, FAULT_ESCAPE)) return (Verdict){0};

    const char *failure = site->wrong->name ? "a failure inside" : "a failure of";
    const char *function =
        site->wrong->variety == CASE_NOEXCEPT ? "a noexcept function" : "a destructor";
    return (Verdict){.message = arena_printf(
                         arena,
                         "%s %s is thrown out of %s, which ends the program past every handler",
                         failure, site->subject, function),
                     .advice = "Use a check that only logs here, or catch it on the spot: "
                               "`try { ... } catch (const std::exception &e) { log(e.what()); }`."};
}

const RuleDefinition rule_throw_in_destructor = {"throw-in-destructor", judge};
