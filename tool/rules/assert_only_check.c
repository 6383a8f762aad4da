// The rule assert-only-check: a check that NDEBUG removes.
#include "rules/site.h"

bool rule_assert_only_check(Scope *scope, Site *site, Use use) {
    if (!(use & USE_ASSERTED)) return false;
    site->finding.rule = RULE_ASSERT_ONLY_CHECK;
    site->finding.message =
        arena_printf(scope->arena, "only assert reads the status of %s", site->finding.subject);
    site_decide(
        site, FORM_NONE,
        "With NDEBUG the check is gone, and so is a call inside the assert. Replace it with a "
        "check that stays in every build.");
    return true;
}
