// The rule unread-status: a status that is stored in a local and never read.
#include "rules/site.h"

bool rule_unread_status(Scope *scope, Site *site, Use use) {
    if (use != USE_UNREAD) return false;
    site->finding.rule = RULE_UNREAD_STATUS;
    site->finding.message =
        arena_printf(scope->arena, "the status of %s is stored, then overwritten or never read",
                     site->finding.subject);
    site_decide(site, FORM_NONE,
                "The variable shows that a check was meant. Test it, or remove the assignment and "
                "let cufix wrap the call.");
    return true;
}
