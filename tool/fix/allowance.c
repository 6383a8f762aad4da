// Where cufix's own form would only warn, a check that does more needs the project's precedent.
#include "fix/allowance.h"

#include "fix/vicinity.h"
#include "flow/handler.h"
#include "flow/status.h"

static Occasion occasion_of(Role role, bool is_in_destructor) {
    if (is_in_destructor) return OCCASION_DESTRUCTOR;
    if (role == ROLE_RELEASE) return OCCASION_RELEASE;
    return role == ROLE_HINT ? OCCASION_HINT : OCCASION_PLAIN;
}

Occasion occasion_of_site(const Site *site) {
    return occasion_of(site->role, site->surroundings & IN_DESTRUCTOR);
}

Occasion occasion_of_usage(const Usage *usage) {
    return occasion_of(usage->role, usage->enclosure->is_destructor);
}

// How many more of the checks on this occasion do more than log, than only log. Sets `has_any`.
static long lead_of_loud(Project *project, const UsageList *usages, Occasion occasion,
                         bool *has_any) {
    long lead = 0;
    array_each (each, usages) {
        if ((*each)->phrase.kind != AROUND_CALL || occasion_of_usage(*each) != occasion) continue;
        const Record *record = record_of(project, *each);
        if (!record->is_check) continue;
        lead += record->check.manner == MANNER_LOGS ? -1 : 1;
        *has_any = true;
    }
    return lead;
}

// By the nearest code that checks on this occasion at all.
static bool is_loud_on(Fixer *fixer, Occasion occasion) {
    Project *project = fixer->scope->project;
    bool has_any = false;
    long lead =
        lead_of_loud(project, usages_in_file(project, fixer->scope->file), occasion, &has_any);

    Area area = area_of_file(fixer->arena, fixer->scope->file);
    for (bool has_more = true; has_more && !has_any;
         has_more = area_widen(fixer->arena, project, &area))
        lead = lead_of_loud(project, usages_in_folder(project, area.folder), occasion, &has_any);
    return has_any && lead >= 0;
}

// `return nullptr;`, `return false;` or `return -1;`
static bool gives_up(const Statement *branch) {
    const Statement *last = branch->kind == STATEMENT_BLOCK ? branch->inner : NULL;
    while (last && last->sibling) last = last->sibling;
    const Token *value = last && last->kind == STATEMENT_RETURN
                             ? &last->body->code->tokens[last->range.begin + 1]
                             : NULL;
    return value && token_among(value, "nullptr NULL false -");
}

// `if (err != CL_SUCCESS)`, of a library whose constants are in no table
static bool tests_for_failure(const Statement *test) {
    const Token *tokens = test->body->code->tokens;
    for (int i = test->range.begin; i < test->range.end; i++) {
        Text name = tokens[i + 1].text;
        bool names_failure = text_contains(name, "FAIL") || text_contains(name, "ERROR") ||
                             text_contains(name, "OUT_OF");
        if (token_is(&tokens[i], "!=") ? text_ends_with(name, "SUCCESS")
                                       : token_is(&tokens[i], "==") && names_failure)
            return true;
    }
    return false;
}

// Beyond the failures of CUDA's calls, which the flow knows.
static bool seems_to_handle_failure(const Vicinity *vicinity, const Site *site) {
    const Statement *branch =
        vicinity->body ? vicinity->body->code->tokens[vicinity->token].statement : NULL;
    for (; branch && branch->parent; branch = branch->parent) {
        const Statement *outer = branch->parent;
        if (outer->kind != STATEMENT_IF || outer->inner != branch || !outer->test) continue;
        if ((site->role == ROLE_RELEASE && gives_up(branch)) ||
            (site->precedent && tests_for_failure(outer->test)))
            return true;
    }
    return false;
}

static const char *why_only_logs(Fixer *fixer, const Site *site) {
    static const char *const reasons[] = {
        [OCCASION_RELEASE] = "it does more than log, which no check of a release nearby does",
        [OCCASION_HINT] = "it does more than log, and the program is correct without the hint",
        [OCCASION_DESTRUCTOR] = "it does more than log, and this is a destructor",
    };
    if (site->is_output_tested) return "it would get ahead of the program's test of the output";
    if ((site->surroundings & IN_FAILURE) ||
        seems_to_handle_failure(vicinity_of(fixer, site), site))
        return "it does more than log, and a failure is being handled here";

    Occasion occasion = occasion_of_site(site);
    bool is_allowed = fixer->settings->exit_on_cleanup_error && site->role != ROLE_HINT;
    if (occasion == OCCASION_PLAIN || is_allowed || is_loud_on(fixer, occasion)) return NULL;
    return reasons[occasion];
}

// For a site in a lambda too.
static Function *function_around(const Fixer *fixer, const Site *site) {
    if (site->placement.function) return site->placement.function->function;
    if (site->placement.home) return NULL;

    const Declaration *last = NULL;
    const Outline *outline = outline_of(fixer->scope->project, fixer->scope->file);
    array_each (each, &outline->all)
        if ((*each)->brace && (*each)->brace < site->begin &&
            (!last || (*each)->brace > last->brace))
            last = *each;
    return last ? last->function : NULL;
}

// The check that the call or read is a part of, or NULL if it is written by hand.
static const Record *check_around(Project *project, const Node *read) {
    const UsageList *usages = usages_in_file(project, read->routine->file);
    array_each (each, usages)
        if ((*each)->offset <= read->offset && read->offset < (*each)->end &&
            record_of(project, *each)->is_check)
            return record_of(project, *each);
    return NULL;
}

static Manner manner_of_read(Project *project, const Node *read) {
    const Record *record = check_around(project, read);
    if (record) return record->check.manner;

    unsigned reaction = read->value ? reaction_of(read->value, NULL) : REACTION_GOES_ON;
    if (reaction & (REACTION_GOES_ON | REACTION_RETURNED)) return MANNER_UNKNOWN;
    return reaction & REACTION_THROWS ? MANNER_THROWS : MANNER_ENDS;
}

// A read that ends the program loses nothing to a check before it.
static void weigh_later_reads(const Fixer *fixer, const Site *site, Allowance *allowance) {
    Project *project = fixer->scope->project;
    Function *function = function_around(fixer, site);
    NodeList reads = {0};
    allowance->has_unweighed_reads = false;
    if (!function || !find_later_reads(fixer->arena, function, site->begin, &reads))
        allowance->later_manners |= 1U << MANNER_UNKNOWN;

    bool are_alike = true;
    array_each (read, &reads) {
        Manner manner = manner_of_read(project, *read);
        if (manner == MANNER_ENDS) continue;

        const Record *record = check_around(project, *read);
        are_alike &=
            record && (!allowance->later_check || allowance->later_check == record->phrase.name);
        allowance->later_check = record ? record->phrase.name : NULL;
        allowance->later_manners |= 1U << manner;
        if (!allowance->gentlest || manner != MANNER_THROWS) allowance->gentlest = *read;
    }
    if (!are_alike) allowance->later_check = NULL;
}

Allowance allowance_for(Fixer *fixer, const Site *site) {
    const LastError *error = &site->last_error;
    bool is_fault_thrown_later = site->role == ROLE_WAIT && error->has_throwing_check;
    Allowance allowance = {.only_logs = why_only_logs(fixer, site)};
    allowance.has_later_read = error->is_read_by_some || error->is_read_late ||
                               error->has_live_read || is_fault_thrown_later;
    allowance.has_unweighed_reads = error->has_live_read;
    if (is_fault_thrown_later) allowance.later_manners |= 1U << MANNER_THROWS;
    return allowance;
}

// A program, or a file with an exiting check of its own, gains no new way to fail.
static bool breaks_policy(const Fixer *fixer, const Fit *fit) {
    OnError policy = fixer->settings->on_error;
    if (fit->check.manner == MANNER_THROWS) return policy == ON_ERROR_WARN;
    if (fit->check.manner != MANNER_ENDS || policy == ON_ERROR_EXIT) return false;
    return fit->home != fixer->scope->file &&
           !(fixer->scope->file->has_main && fit->is_used_in_file);
}

// Most functions of a library run in some destructor at times, but a release is there to do so.
static bool cannot_throw(const Node *call, size_t distance, const void *context) {
    const Site *site = context;
    const Declaration *caller = call->routine->function->declaration;
    bool counts_destructor = distance == 0 || site->role == ROLE_RELEASE;
    return caller &&
           (caller->is_noexcept || (counts_destructor && caller->kind == DECLARED_DESTRUCTOR));
}

static bool would_terminate(Fixer *fixer, const Site *site, const Fit *fit) {
    if (fit->check.manner != MANNER_THROWS || fit->is_used_in_body) return false;

    // `unique_ptr` and `shared_ptr` call their deleters in a destructor.
    const Vicinity *vicinity = vicinity_of(fixer, site);
    bool may_be_deleter =
        !vicinity->body || vicinity->enclosure.is_lambda || vicinity->enclosure.is_operator;
    if (site->role == ROLE_RELEASE && may_be_deleter) return true;

    Function *function = function_around(fixer, site);
    return function && !fit->is_used_in_function && some_caller(function, true, cannot_throw, site);
}

static bool stands_among(const Node *call, size_t distance, const void *context) {
    (void)distance;
    const Files *files = context;
    array_each (file, files)
        if (*file == call->routine->file) return true;
    return false;
}

// Waiting for the device destroys a capture.
static bool may_break_capture(const Fixer *fixer, const Site *site, const Fit *fit) {
    if (!fit->check.waits || fit->is_used_in_function) return false;

    Project *project = fixer->scope->project;
    const char *name = arena_printf(fixer->arena, "%sStreamBeginCapture",
                                    site->library == LIBRARY_HIP ? "hip" : "cuda");
    Files files = files_mentioning(fixer->arena, project, (Area){project->root}, text_of(name));
    Files capturing = array_emptied(files);
    array_each (file, &files) {
        bool spells = text_contains(project_hold(project, *file)->source.text, name);
        project_release(project, *file);
        if (spells && *file == fixer->scope->file) return true;
        if (spells) array_push(fixer->arena, &capturing, *file);
    }

    Function *function = function_around(fixer, site);
    return capturing.count && function && some_caller(function, false, stands_among, &capturing);
}

// cufix's own form tells an older error from the launch's, and a plain read does not.
static bool would_blame_launch(const Fixer *fixer, const Site *site) {
    Function *function = site->kind == SITE_LAUNCH ? function_around(fixer, site) : NULL;
    NodeList calls =
        function ? failures_before(fixer->arena, function, site->begin) : (NodeList){0};
    array_each (call, &calls) {
        const Record *record = check_around(fixer->scope->project, *call);
        if (!record || record->check.manner == MANNER_LOGS) return true;
    }
    return false;
}

const char *allowance_fault(Fixer *fixer, const Site *site, Allowance *allowance, const Fit *fit) {
    Manner manner = fit->check.manner;
    if (may_break_capture(fixer, site, fit))
        return "it waits for the device, and a stream may be capturing here";
    if (manner == MANNER_LOGS) {
        bool hides_error = allowance->has_later_read && fit->phrase.kind != AROUND_CALL &&
                           fit->check.takes_last_error;
        return hides_error ? "it would take the error away from the program's later check" : NULL;
    }

    if (allowance->only_logs) return allowance->only_logs;
    if (breaks_policy(fixer, fit))
        return manner == MANNER_ENDS ? "it ends the program, which `on-error` forbids here"
                                     : "it throws, which `on-error` forbids here";

    if (would_blame_launch(fixer, site))
        return "it would fail on an earlier error that the program goes on from";

    if (allowance->has_unweighed_reads) weigh_later_reads(fixer, site, allowance);
    bool fails_alike = !allowance->later_manners || allowance->later_check == fit->phrase.name ||
                       (manner == MANNER_THROWS && allowance->later_manners == 1U << MANNER_THROWS);
    if (!fails_alike) return "it fails otherwise than the program's later check";
    return would_terminate(fixer, site, fit)
               ? "it throws, and a destructor or a noexcept function may call this one"
               : NULL;
}
