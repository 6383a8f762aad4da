// The order of the stages for one file, and the second look at its fix.
#include "run/analyse.h"

#include "base/path.h"
#include "checks/precedent.h"
#include "fix/apply.h"
#include "fix/plan.h"
#include "init/hint.h"
#include "report/explained.h"
#include "run/selection.h"
#include "sites/finder.h"

static size_t count_unread_code(const Sites *sites) {
    size_t count = 0;
    array_each (site, sites) count += site->kind == SITE_UNREAD_CODE;
    return count;
}

// Whether a call that the plan wraps is still dropped. All three lists are sorted.
static bool leaves_dropped_call(const Plan *plan, const Sites *after) {
    size_t edit = 0;
    size_t site = 0;
    uint32_t shift = 0;
    array_each (finding, &plan->findings) {
        for (; edit < plan->edits.count && plan->edits.items[edit].offset <= finding->begin; edit++)
            shift += (uint32_t)strlen(plan->edits.items[edit].text);
        while (site < after->count && after->items[site].begin < finding->begin + shift) site++;

        const Site *found =
            site < after->count && after->items[site].begin == finding->begin + shift
                ? &after->items[site]
                : NULL;
        if (finding->edits.count && found && found->kind == SITE_CALL &&
            found->use == STATUS_DROPPED)
            return true;
    }
    return false;
}

// The fixed text must read as well as the old one, and its wrappers must take their calls.
static const char *recheck(Arena *arena, const Scope *original, const Sites *before,
                           const Plan *plan) {
    Text fixed = edits_apply(arena, original->unit->source.text, &plan->edits);
    Scope *scope = scope_hold(original->project,
                              project_stand_in(original->project, original->file->path, fixed));
    Ast ast = {.arena = arena, .scope = scope, .is_settled = true};
    Sites after = sites_find(arena, scope, (FinderOptions){.ast = &ast, .without_paths = true});

    bool holds = !scope->unit->error && !leaves_dropped_call(plan, &after) &&
                 count_unread_code(&after) <= count_unread_code(before);
    scope_release(scope);
    return holds ? NULL
                 : "the fixed text did not pass a second analysis, so the file is left as it was; "
                   "please report this as a bug in cufix";
}

static Unreads unread_files(Arena *arena, const Scope *scope) {
    Unreads unread = {0};
    array_each (way, &scope->ways) {
        const File *file = (*way)->file;
        if (file->fault && !file->is_plain && file != scope->file && !(*way)->is_borrowed)
            array_push(arena, &unread, (Unread){file->path, file->fault});
    }
    array_each (file, &scope->project->unread_bodies)
        array_push(arena, &unread, (Unread){(*file)->path, (*file)->fault});
    return unread;
}

static void add_tied_includes(Arena *arena, const Scope *scope, Unreads *unread) {
    File *file = scope->file;
    for (size_t i = 0; i < file->includes.count; i++) {
        if (!include_tie_matters(arena, scope->project, file, i, scope->unit->source.text))
            continue;

        Unread tied = {
            path_join(arena, path_folder(arena, file->path), file->includes.items[i].name),
            "it is not there, and more than four headers of that name are equally near; "
            "set `include-dirs`"};
        array_push(arena, unread, tied);
    }
}

static const char *explanation_for(Arena *arena, const Explained *explained,
                                   const Selection *selection) {
    const char *text = explained_line(arena, explained);
    LineRange line = {explained->line, explained->line};
    array_each (each, &selection->held)
        if (*text && selection_touches(explained->source, &each->site, &(LineRanges){&line, 1, 1}))
            text = arena_printf(
                arena, "%s  The baseline holds this %s, so it is neither reported nor fixed.\n",
                text, rule_name(each->rule));
    return text;
}

static Analysis analyse_scope(Arena *arena, const AnalysisRequest *request, Scope *scope) {
    Unit *unit = scope->unit;
    Analysis analysis = {0};
    Ast ast = {.arena = arena, .scope = scope, .is_settled = request->without_ast};

    // With real flags, a header from outside the project can bring a status that nothing names.
    bool may_have_typed_calls = request->flags && !source_is_header(scope->file->path);
    bool may_have_sites = scope->mentions_cuda || may_have_typed_calls ||
                          scope->project->without_filters || precedent_may_be_broken_in_file(scope);
    if (may_have_sites) file_views(scope->project, scope->file);
    if (unit->error && (may_have_sites || !scope->file->is_plain))
        return (Analysis){.error = arena_printf(arena, "%s", unit->error)};
    if (may_have_sites && request->flags)
        analysis.flag_error = ast_use_real_flags(&ast, request->flags);

    Sites sites =
        may_have_sites
            ? sites_find(arena, scope,
                         (FinderOptions){.ast = &ast, .explained_line = request->explained_line})
            : (Sites){0};
    Judgements all = rules_run(arena, unit, &sites, request->settings);
    Selection selection = selection_of(arena, scope, &all, &request->wanted);
    Plan plan = plan_fix(arena, scope, request->settings, &selection.kept, request->header,
                         request->explained_line);
    if (request->explained_line) {
        Explained explained = {&unit->source, request->explained_line, request->folder, &sites,
                               &all,          &plan.findings};
        analysis.explanation = explanation_for(arena, &explained, &selection);
    }

    const char *error =
        request->recheck && plan.edits.count ? recheck(arena, scope, &sites, &plan) : NULL;
    if (error) return (Analysis){.error = error};

    analysis.findings = plan.findings;
    analysis.sites = selection_count_sites(&unit->source, &sites, &all, request->wanted.lines);
    analysis.held = selection.held.count;
    analysis.outdated = selection.outdated;
    analysis.recorded = selection.recorded;
    analysis.edits = plan.edits;
    analysis.includes = plan.includes;
    analysis.header_macros = plan.header_macros;
    analysis.needs_cxx_header = plan.throws;
    analysis.unread = unread_files(arena, scope);
    if (plan.findings.count) add_tied_includes(arena, scope, &analysis.unread);
    if (request->wants_hints) analysis.hints = hints_in(scope);
    return analysis;
}

Analysis analyse(Arena *arena, const AnalysisRequest *request) {
    File *file = project_file(request->project, request->source->path);
    file->text = request->source->text;
    project_read(request->project, file);

    // Declarations alone hold no site, whatever the files that include them define.
    bool borrows = file->has_code || file->mentions_cuda || request->project->without_filters;
    Scope *scope = borrows ? scope_hold(request->project, file)
                           : scope_hold_own(arena, request->project, file);

    Analysis analysis = {.error = FILE_CHANGED};
    if (text_equal(scope->unit->source.text, file->text) || scope->unit->error)
        analysis = analyse_scope(arena, request, scope);
    scope_release(scope);
    file->text = (Text){0};
    return analysis;
}
