// What a worker does with one target.
#include "run/job.h"

#include "project/outline.h"

static const Strings *list_near(void *context) {
    Session *session = context;
    const Target *target = session->targets.items;
    Listing *listing = arena_new(session->arena, Listing, 1);
    return listing_make_near(session->arena, target->root->path, target->folder->path, listing)
               ? &listing->files
               : NULL;
}

static const Strings *list_all(void *context) {
    Session *session = context;
    return &workspace_listing(&session->workspace, session->targets.items->root)->files;
}

static Project *project_of(Session *session, const Target *target) {
    if (session->project_root != target->root) {
        job_finish(session);
        const char *root = target->root->path;
        session->project = targets_list_late(&session->targets)
                               ? project_open_unlisted(root, (Lister){target->folder->path, session,
                                                                      list_near, list_all})
                               : project_open(root, &target->root->listing->files);
        session->project_root = target->root;
    }
    return session->project;
}

void job_prepare(Session *session) {
    if (session->targets.count < 2) return;
    const Target *first = session->targets.items;
    array_each (target, &session->targets) {
        if (target->root != first->root || !source_is_header(target->path)) continue;
        project_read_includes(project_of(session, target));
        return;
    }
}

// A lone CR ends a line for a compiler, but not for git.
static LineRanges source_lines_of(Arena *arena, const Source *source, const ChangedLines *changed) {
    LineRanges ranges = {0};
    const ChangedRun *run = changed->items;
    const ChangedRun *end = run + changed->count;
    uint32_t git_line = 1;
    for (uint32_t line = 1; line <= source->line_starts.count; line++) {
        git_line += line > 1 && source->text.bytes[source->line_starts.items[line - 1] - 1] == '\n';
        while (run < end && git_line >= run->first + run->count) run++;
        if (run == end || git_line < run->first) continue;
        if (ranges.count && array_last(&ranges)->last + 1 == line)
            array_last(&ranges)->last = line;
        else
            array_push(arena, &ranges, (LineRange){line, line});
    }
    return ranges;
}

static Analysis analyse_text(Arena *arena, Session *session, const Target *target, Text text,
                             bool without_ast) {
    const Options *options = session->options;
    Source source = source_make(arena, target->path, text);
    Settings settings = target_settings(arena, &session->workspace, target);
    AnalysisRequest request = {.project = project_of(session, target),
                               .source = &source,
                               .settings = &settings,
                               .header = session_header_spelling(arena, session, target),
                               .is_saved = !options->stdin_filename,
                               .without_ast = without_ast,
                               .recheck = options->action == ACTION_FIX};
    Strings flags;
    if (!without_ast && (options->has_flags || session->database)) {
        flags = options->has_flags
                    ? database_flags_with(arena, session->database, session->workspace.cwd,
                                          &options->flags, target->path)
                    : database_flags(arena, session->database, target->path);
        request.flags = &flags;
    }
    LineRanges lines;
    if (target->changed) {
        lines = source_lines_of(arena, &source, target->changed);
        request.lines = &lines;
    }
    return analyse(arena, &request);
}

void job_analyse(void *context, size_t index, bool is_retry, FILE *result) {
    Session *session = context;
    const Target *target = &session->targets.items[index];
    Arena arena = {0};
    Text text = {0};
    Outcome outcome = {.analysis.error = session_read(&arena, session, target, &text)};
    if (outcome.analysis.error && outline_is_wide_without_cuda(text)) {
        outcome.analysis.error = NULL;
    } else if (!outcome.analysis.error) {
        outcome.analysis = analyse_text(&arena, session, target, text, is_retry);
        if (outcome.analysis.findings.count || outcome.analysis.edits.count)
            outcome.hash = text_hash(text);
    }
    outcome_pack(result, &outcome);
    arena_free(&arena);
}

void job_finish(void *context) {
    Session *session = context;
    if (session->project) project_close(session->project);
    session->project = NULL;
}
