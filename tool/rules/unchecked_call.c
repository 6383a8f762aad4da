// The rule unchecked-call: a status that is dropped.
#include "rules/site.h"

#include "rules/allocation.h"
#include "rules/mention.h"
#include "rules/outlook.h"

// In `#define ZERO(p) cudaMemset(p, 0, 4);` the semicolon does not keep `e = ZERO(p)` from working.
static bool is_read_at_a_use(Scope *scope, const Site *site) {
    const Statement *statement = site->code->tokens[site->range.begin].statement;
    const Body *body = statement->body;
    if (body->kind != BODY_MACRO || body->root->inner != statement || site->range.begin != 0)
        return false;
    const Mentions *uses = mentions_of_body(scope, body);
    array_each (use, uses)
        if (token_among(&use->code->tokens[use->token - 1], "= return")) return true;
    return false;
}

static bool decide_unchanged(Scope *scope, Site *site, Call call, Use use) {
    Role role = site->callee.role;
    const char *reason = site->callee.doubt;
    if (site->callee.library == LIBRARY_DRIVER && scope_traces(scope)->loads_driver)
        reason = "The project declares the driver's functions as pointers, and cufix.h would call "
                 "them as functions to name an error. Use a check of the project's own.";
    if (use & (USE_READ | USE_RETURNED | USE_UNREAD))
        reason =
            "The macro around it reads the status in some #if arms and drops it in others. Make "
            "every definition of the macro check it.";
    if (role == ROLE_ALLOCATE && call.open >= 0 &&
        allocation_is_tested(scope, site->code, call.open))
        reason = "The program tests the pointer for null instead, and a failed allocation need not "
                 "set it. Test the status there.";
    if (role == ROLE_PROBE)
        reason =
            "A failure of this call is an answer, and ending the program on it would be wrong. "
            "Test the status, or cast it to void.";
    if (reason) site_decide(site, FORM_NONE, reason);
    return reason || site_decide_by_place(scope, site);
}

bool rule_unchecked_call(Scope *scope, Site *site, Call call, Use use) {
    Role role = site->callee.role;
    if (!(use & USE_DROPPED) || use & USE_DISCARDED || role == ROLE_QUERY ||
        role == ROLE_TAKE_ERROR || role == ROLE_PEEK_ERROR || is_read_at_a_use(scope, site))
        return false;
    Outlook outlook =
        site->callee.fills_slot ? outlook_after_call(scope, site->code, site->range) : CALL_LOST;
    if (outlook == CALL_READ) return false;
    site->finding.rule = RULE_UNCHECKED_CALL;
    site->finding.message =
        arena_printf(scope->arena, "the status of %s is dropped", site->finding.subject);
    if (decide_unchanged(scope, site, call, use)) return true;
    if (outlook && !(outlook & CALL_LOST))
        site_decide(site, FORM_WARN,
                    "It only warns, since the program's own later check can see this failure too.");
    else if (role == ROLE_HINT)
        site_decide(site, FORM_WARN,
                    "It only warns, since the program is correct without the hint.");
    else if (site_decide_by_surroundings(site))
        return true;
    else if (role == ROLE_RELEASE)
        site_decide(site, FORM_CLEANUP, "");
    else
        site_decide(site, FORM_FATAL, "");
    return true;
}
