// unread-status: a status that is stored in a local and never read.
#include "rules/rule.h"

static Verdict judge(Arena *arena, const Site *site, const Settings *settings) {
    (void)settings;
    if (site->kind != SITE_CALL || site->use != STATUS_UNREAD) return (Verdict){0};

    // While it handles a failure, a program takes the last error only to empty the slot.
    if (site->role == ROLE_TAKE_ERROR && (site->surroundings & IN_FAILURE)) return (Verdict){0};

    return (Verdict){
        .message = arena_printf(arena, "the status of %s is stored, then overwritten or never read",
                                site->subject),
        .advice = "The variable shows that a check was meant. Test it, or remove the assignment "
                  "and let cufix wrap the call.",
        .form = FORM_NONE};
}

const RuleDefinition rule_unread_status = {"unread-status", judge};
