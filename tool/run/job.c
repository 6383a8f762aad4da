// What a worker does with one target.
#include "run/job.h"

#include "base/file.h"
#include "base/path.h"
#include "base/read.h"
#include "build/include_graph.h"
#include "project/unlisted.h"
#include "run/baselines.h"

static void use_build_folders(Session *session, Project *project) {
    Arena *arena = session->arena;
    Strings folders = database_include_folders(arena, session->database);
    const char *build = path_join(arena, session->workspace.cwd, session->options->build_dir);
    unlisted_use_folders(project, &folders, real_path(arena, build));
}

// Overrides may have the files of one root read in different ways, each by a project of its own.
Project *job_project(Session *session, const Target *target, const Settings *settings) {
    const char *root = target->root->path;
    array_each (each, &session->projects)
        if (project_suits(*each, root, settings)) return *each;

    if (session->projects.count && strcmp(session->projects.items[0]->root, root) != 0)
        job_finish(session);
    Project *project = project_open(root, &target->root->listing->files, settings);
    if (session->database) use_build_folders(session, project);
    array_push(session->arena, &session->projects, project);
    return project;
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

// --select outranks the settings' `ignore`, but not what an override adds for some paths.
static uint64_t ignored_rules(const Options *options, const Config *config, uint64_t ignored) {
    if (options->selected) ignored &= ~config->top.values.ignored;
    return ignored | options_rules_off(options);
}

static Analysis analyse_text(Arena *arena, Session *session, const Target *target, Text text,
                             bool without_ast) {
    const Options *options = session->options;
    Source source = source_make(arena, target->path, text);
    Settings settings = target_settings(arena, &session->workspace, target);
    settings.ignored = ignored_rules(options, target->config, settings.ignored);
    AnalysisRequest request = {.project = job_project(session, target, &settings),
                               .source = &source,
                               .settings = &settings,
                               .header = session_header_spelling(arena, session, target),
                               .wanted = {.baseline = baselines_entries(arena, session, target),
                                          .ignored = settings.ignored,
                                          .records = options->write_baseline},
                               .explained_line = options->explained_line,
                               .folder = session->workspace.cwd,
                               .without_ast = without_ast,
                               .recheck = options->action == ACTION_FIX};
    request.wants_hints = !target->folder->configured && !options->config;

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
        request.wanted.lines = &lines;
    }
    return analyse(arena, &request);
}

void job_analyse(void *context, size_t index, bool is_retry, FILE *result) {
    Session *session = context;
    const Target *target = &session->targets.items[index];
    Arena arena = {0};
    Text text = {0};
    Outcome outcome = {.analysis.error = session_read(&arena, session, target, &text)};

    // A file in UTF-16 is an error only if it may matter, which the analysis decides.
    if (!outcome.analysis.error || (text.length <= FILE_SIZE_LIMIT && read_refusal(text))) {
        outcome.analysis = analyse_text(&arena, session, target, text, is_retry);
        if (outcome.analysis.findings.count || outcome.analysis.edits.count)
            outcome.hash = text_hash(text);
    }
    outcome_pack(result, &outcome);
    arena_free(&arena);
}

void job_finish(void *context) {
    Session *session = context;
    array_each (project, &session->projects) project_close(*project);
    session->projects.count = 0;
}
