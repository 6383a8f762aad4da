// The rule unchecked-launch: a launch from which some path reaches no read of the last error.
#include "rules/site.h"

#include "rules/effect.h"

// The name of the innermost macro that takes the launch as an argument, or -1. No function can.
static int macro_around(const Code *code, Range launch) {
    for (int open = token_group(code->tokens, launch.begin); open >= 0;
         open = token_group(code->tokens, open)) {
        int name = code->tokens[open].mark == '(' ? callee_before(code, open) : -1;
        if (name >= 0) return code->tokens[name].kind == TOKEN_NAME ? name : -1;
    }
    return -1;
}

// `check((kernel<<<1, 1>>>(), cudaGetLastError()))` hands over no launch.
static bool is_whole_argument(const Code *code, Range launch) {
    int end = launch.end;
    int open = token_group(code->tokens, launch.begin);
    return code->tokens[end].mark != ',' || callee_before(code, open) >= 0;
}

// `IN_NAMESPACE(k<<<1, 1>>>())` and `PREFIX k<<<1, 1>>>()`
static bool is_part_of_more(Scope *scope, const Code *code, Range launch, Use use_by_macro) {
    const Token *before = &code->tokens[launch.begin - 1];
    return (use_by_macro & USE_READ && (before->mark == '(' || before->mark == ',')) ||
           (before->kind == TOKEN_NAME && before->statement &&
            !starts_statement(scope, code, launch.begin));
}

bool rule_unchecked_launch(Scope *scope, const Code *code, Launch launch, Site *site) {
    int macro = macro_around(code, launch.range);
    if (macro >= 0 && text_starts_with(code->tokens[macro].text, "CUFIX_")) return false;
    Use use = use_of(scope, code, launch.range);
    if (use == USE_DISCARDED || use == USE_NOT_RUN) return false;
    Outlook outlook = outlook_after(scope, code, launch.range);
    if (outlook_reads_launch(outlook)) return false;

    *site = site_at(scope, RULE_UNCHECKED_LAUNCH, code, launch.range, launch.kernel);
    site->finding.message = arena_printf(
        scope->arena,
        outlook & LAUNCH_READ ? "on some paths, nothing reads the error of the launch of %s"
                              : "nothing reads the error of the launch of %s",
        site->finding.subject);
    if (site_decide_by_place(scope, site)) return true;
    if (macro >= 0 && is_whole_argument(code, launch.range) &&
        !macros_invoked(scope, code, macro).macros.count)
        site_decide(
            site, FORM_NONE,
            "The macro around it is defined outside the project. If it reads the last error, "
            "list it under `readers` in .cufix.yaml; if not, wrap the launch by hand.");
    else if (is_part_of_more(scope, code, launch.range, macro >= 0 ? use : 0))
        site_decide(site, FORM_NONE,
                    "A macro adds to this launch, so a wrapper may not compile here. Wrap the "
                    "whole of it by hand.");
    else if ((outlook & LAUNCH_PARTLY) && !(outlook & LAUNCH_LOST))
        site_decide(
            site, FORM_WARN,
            "It only warns, since a caller, or one of the threads, reads the last error itself.");
    else if (!site_decide_by_surroundings(site))
        site_decide(site, FORM_FATAL, "");
    return true;
}
