// The order of the stages for one file, and the second look at its fix.
#include "run/analyse.h"

#include "fix/apply.h"
#include "fix/plan.h"
#include "rules/rules.h"

typedef struct {
    const char *error, *flag_error;
    Scope *scope;
    Sites sites; // of the rules that are not ignored
} Reading;

static Reading read_sites(Arena *arena, const AnalysisRequest *request, const Source *source) {
    File *file = project_file_for(request->project, arena, source);
    Reading reading = {.scope = scope_open(arena, request->project, request->settings, file)};
    // With real flags, a header from outside the project can bring a status that nothing names.
    bool may_have_typed_calls = request->flags && !source_is_header(source->path);
    if (!may_have_typed_calls && !scope_mentions_cuda(reading.scope)) return reading;
    reading.error = file_unit(request->project, file)->error;
    if (reading.error) return reading;
    Ast ast = {.scope = reading.scope, .is_settled = request->without_ast};
    if (request->flags) reading.flag_error = ast_use_real_flags(&ast, request->flags);
    Sites all = rules_run(reading.scope, &ast);
    reading.sites = array_emptied(all);
    array_each (site, &all)
        if (!request->settings->ignored[site->finding.rule])
            array_push(arena, &reading.sites, *site);
    return reading;
}

static Sites sites_on_lines(Arena *arena, const Sites *sites, const Source *source,
                            const LineRanges *lines) {
    Sites kept = {0};
    array_each (site, sites) {
        uint32_t first = source_line_of(source, site->finding.begin);
        uint32_t last = source_line_of(source, site->finding.end - 1);
        bool touches = false;
        array_each (range, lines) touches |= range->first <= last && first <= range->last;
        if (touches) array_push(arena, &kept, *site);
    }
    return kept;
}

static size_t count_unread_code(const Sites *sites) {
    size_t count = 0;
    array_each (site, sites) count += site->finding.rule == RULE_NOT_ANALYSED;
    return count;
}

static size_t count_fixable(const Findings *findings) {
    size_t count = 0;
    array_each (finding, findings) count += finding->edits.count > 0;
    return count;
}

// The fixed text must read as well as the old one, and have nothing to fix but what was passed
// over.
static const char *recheck(Arena *arena, const AnalysisRequest *request, const Reading *before,
                           const Plan *plan) {
    size_t passed_over = before->sites.count - plan->findings.count;
    Source fixed = source_make(arena, request->source->path,
                               edits_apply(arena, request->source->text, &plan->edits));
    Reading after = read_sites(arena, request, &fixed);
    if (after.error) return after.error;
    Plan second = plan_fix(after.scope, &after.sites, request->header);
    if (count_fixable(&second.findings) <= passed_over &&
        count_unread_code(&after.sites) <= count_unread_code(&before->sites))
        return NULL;
    return "the fixed text did not pass a second analysis, so the file is left as it was; please "
           "report this as a bug in cufix";
}

static void add_unread(const Scope *scope, const Files *files, Unreads *unread) {
    array_each (file, files) {
        const char *cause = file_fault(scope->project, *file);
        if (cause && *file != scope->file)
            array_push(scope->arena, unread, (Unread){(*file)->path, cause});
    }
}

Analysis analyse(Arena *arena, const AnalysisRequest *request) {
    project_begin_round(request->project, request->is_saved ? request->source : NULL);
    Reading reading = read_sites(arena, request, request->source);
    if (reading.error) return (Analysis){.error = reading.error};
    Sites sites = request->lines
                      ? sites_on_lines(arena, &reading.sites, request->source, request->lines)
                      : reading.sites;
    Plan plan = plan_fix(reading.scope, &sites, request->header);
    const char *error =
        request->recheck && plan.edits.count ? recheck(arena, request, &reading, &plan) : NULL;
    if (error) return (Analysis){.error = error};
    Unreads unread = {0};
    add_unread(reading.scope, &reading.scope->own, &unread);
    add_unread(reading.scope, &reading.scope->family->unread, &unread);
    return (Analysis){.findings = plan.findings,
                      .edits = plan.edits,
                      .includes = plan.includes,
                      .header_macros = plan.header_macros,
                      .needs_cxx_header = plan.throws,
                      .unread = unread,
                      .flag_error = reading.flag_error};
}
