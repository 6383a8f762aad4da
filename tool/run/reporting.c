// The last stage for a file.
#include "run/reporting.h"

#include "base/file.h"
#include "base/path.h"
#include "fix/apply.h"
#include "run/baselines.h"
#include "run/causes.h"
#include "run/fixing.h"

// Where old offsets stand in the fixed text.
typedef struct {
    const Edits *edits;
    uint32_t *growth; // growth[i]: the bytes that the first i edits insert
} Shift;

static Shift shift_of(Arena *arena, const Edits *edits) {
    Shift shift = {edits, arena_new(arena, uint32_t, edits->count + 1)};
    for (size_t i = 0; i < edits->count; i++)
        shift.growth[i + 1] = shift.growth[i] + (uint32_t)strlen(edits->items[i].text);
    return shift;
}

static uint32_t shifted(const Shift *shift, uint32_t offset) {
    size_t low = 0;
    for (size_t high = shift->edits->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (shift->edits->items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return offset + shift->growth[low];
}

// Findings are shown in the file as it now is, so that an editor jumps to the right place.
static void move_into_fixed_text(Arena *arena, const Edits *edits, Findings *findings) {
    Shift shift = shift_of(arena, edits);
    array_each (finding, findings) {
        bool is_empty = finding->begin == finding->end;
        finding->begin = shifted(&shift, finding->begin);
        finding->end = is_empty ? finding->begin : shifted(&shift, finding->end - 1) + 1;
    }
}

static Findings count_fixed(Arena *arena, Summary *summary, const Analysis *analysis) {
    Findings left = {0};
    array_each (finding, &analysis->findings)
        if (!finding->edits.count) array_push(arena, &left, *finding);
    summary->files_fixed++;
    summary->fixed += analysis->findings.count - left.count;
    return left;
}

static void tally_checks(Session *session, const Analysis *analysis, bool is_fixed) {
    if (session->options->action != ACTION_FIX) return;
    array_each (finding, &analysis->findings)
        if (is_fixed || !finding->edits.count)
            fix_tally_add(session->arena, &session->summary.tally, finding);
}

static bool is_under_clang_format(Arena *arena, const Folder *folder) {
    for (const Folder *top = folder->git_top; top && folder != top->parent; folder = folder->parent)
        if (file_exists(path_join(arena, folder->path, ".clang-format")) ||
            file_exists(path_join(arena, folder->path, "_clang-format")))
            return true;
    return false;
}

static void count_left(Summary *summary, const Findings *findings) {
    summary->files_left++;
    summary->left += findings->count;
    array_each (finding, findings) {
        if (finding->edits.count)
            summary->fixable++;
        else
            summary->left_by_rule[finding->rule]++;
    }
}

static void report_findings(Arena *arena, Session *session, size_t index, const Outcome *outcome) {
    const Analysis *analysis = &outcome->analysis;
    const char *path = session->targets.items[index].path;
    bool is_fixed = session->is_fixed[index];
    FileReport file = {.arena = arena, .includes = analysis->includes};
    file.findings = is_fixed ? count_fixed(arena, &session->summary, analysis) : analysis->findings;
    if (!file.findings.count) return;

    file.name = session_show(arena, session, path);
    file.repository_name = path_relative(arena, session->base, path);
    Text text;
    const char *error = fixing_read_old(arena, session, index, outcome, &text);
    if (error) {
        bool was_said = session->options->action == ACTION_FIX && !is_fixed &&
                        analysis->edits.count && !analysis->error;
        if (!was_said) console_error(session->console, "%s: %s", file.name, error);
        return;
    }
    if (is_fixed && !session->options->diff) {
        text = edits_apply(arena, text, &analysis->edits);
        move_into_fixed_text(arena, &analysis->edits, &file.findings);
    }
    Source source = source_make(arena, path, text);
    file.source = &source;
    array_each (finding, &file.findings)
        array_push(arena, &file.causes, causes_show(session, finding->cause));

    count_left(&session->summary, &file.findings);
    console_clear(session->console);
    report_file(&session->report, &file);
}

static void count_sites(Arena *arena, Session *session, size_t index, const Analysis *analysis) {
    session->summary.held += analysis->held;
    session->summary.outdated += analysis->outdated;
    session->report.statistics.held += analysis->held;
    if (!analysis->sites.all) return;

    SiteCount sites = analysis->sites;
    array_each (finding, &analysis->findings)
        sites.checked += session->is_fixed[index] && finding->edits.count;

    const char *path = session->targets.items[index].path;
    FileReport file = {.arena = arena,
                       .name = session_show(arena, session, path),
                       .repository_name = path_relative(arena, session->base, path)};
    report_sites(&session->report, &file, sites);
}

// A compiler looks for an include beside the name that it was given, not beside the real file.
static void warn_of_links(Arena *arena, Session *session, const Target *target,
                          const Analysis *analysis) {
    const char *header = session_header_spelling(arena, session, target);
    if (!analysis->includes.count || !analysis->header_macros.count || header[0] == '<') return;
    if (session_header_path(arena, session, target) == target->header.path &&
        target->header.twins.count)
        return;
    array_each (link, &target->links) {
        if (file_exists(arena_printf(arena, "%s/%s", path_folder(arena, *link), header))) continue;
        console_warn(
            session->console,
            "%s: the fix makes this link's file include \"%s\"; to compile it under this name, "
            "add -I %s",
            session_show(arena, session, *link), header,
            session_show(arena, session, target->folder->path));
    }
}

// Only the build knows whether such a header is installed, and what goes with it.
static void count_far_include(Arena *arena, Session *session, const Target *target,
                              const Analysis *analysis) {
    if (!analysis->includes.count || !analysis->header_macros.count ||
        !source_is_header(target->path))
        return;
    const char *copy = session_header_path(arena, session, target);
    if (!copy) return;

    bool is_above = strcmp(path_folder(arena, copy), target->folder->path) != 0;
    bool is_placed =
        copy == target->header.path && strcmp(path_folder(arena, copy), target->root->path) != 0;
    session->summary.far_includes += is_above && !is_placed;
}

static bool is_target(const Session *session, const char *path) {
    array_each (target, &session->targets)
        if (strcmp(target->path, path) == 0) return true;
    return false;
}

// A target gets an error of its own, and an excluded file is none of the user's concern.
static void warn_of_unread(Arena *arena, Session *session, const char *name,
                           const Unreads *unread) {
    array_each (each, unread) {
        void **seen = map_slot(session->arena, &session->unread, text_of(each->path));
        if (*seen) continue;
        *seen = session;
        if (is_target(session, each->path) || workspace_excludes(&session->workspace, each->path))
            continue;
        console_warn(session->console, "%s: its macros and functions are unknown in %s: %s",
                     session_show(arena, session, each->path), name, each->cause);
    }
}

static void count_target(Arena *arena, Session *session, size_t index, const Analysis *analysis) {
    const Target *target = &session->targets.items[index];
    Summary *summary = &session->summary;
    summary->files += !analysis->error || analysis->findings.count;
    summary->hints |= analysis->hints;
    count_sites(arena, session, index, analysis);
    tally_checks(session, analysis, session->is_fixed[index]);
    if (session->options->write_baseline) baselines_record(session, target, &analysis->recorded);
    if (!session->is_fixed[index]) return;

    warn_of_links(arena, session, target, analysis);
    count_far_include(arena, session, target, analysis);
    summary->has_formatter = summary->has_formatter || is_under_clang_format(arena, target->folder);
}

static void report_target(Arena *arena, Session *session, size_t index) {
    Console *console = session->console;
    const JobResult *result = &session->results[index];
    const char *name = session_show(arena, session, session->targets.items[index].path);
    if (!result->bytes) {
        console_error(console, "%s: not analysed: the analysis %s; exclude the file to go on", name,
                      result->fault);
        return;
    }
    if (*result->fault)
        console_warn(console,
                     "%s: the parse %s, so the file was read from its tokens alone; calls whose "
                     "meaning they leave open are reported and not changed",
                     name, result->fault);
    Outcome outcome = outcome_unpack(arena, result->bytes);
    if (outcome.analysis.flag_error && session->flag_errors++ == 0)
        session->first_flag_error =
            arena_printf(session->arena, "%s: %s", name, outcome.analysis.flag_error);
    if (outcome.analysis.error) console_error(console, "%s: %s", name, outcome.analysis.error);
    warn_of_unread(arena, session, name, &outcome.analysis.unread);
    count_target(arena, session, index, &outcome.analysis);
    report_findings(arena, session, index, &outcome);
}

void reporting_advance(Session *session, size_t end) {
    size_t first = session->reported;
    for (; session->reported < end; session->reported++) {
        Arena arena = {0};
        report_target(&arena, session, session->reported);
        arena_free(&arena);
    }

    // Only now, since a finding's cause may stand in an earlier file, and have moved with its fix.
    for (size_t index = first; index < end; index++) {
        free(session->results[index].bytes);
        session->results[index].bytes = NULL;
    }
}
