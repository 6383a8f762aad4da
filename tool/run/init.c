// `cufix init`.
#include "run/init.h"

#include "base/path.h"
#include "init/folders.h"
#include "init/survey.h"
#include "report/characters.h"
#include "run/session.h"
#include "run/write.h"

// The survey reads every file in one job.
enum { SECONDS = 3600, GIB = 8 };

typedef struct {
    Arena *arena;
    const Folder *root;
    Folders folders;
} Draft;

// A YAML string. What is not UTF-8 is written as '*', so that a pattern still matches it.
static void print_quoted(Arena *arena, FILE *stream, const char *value) {
    (void)fputc('"', stream);
    for (const char *at = characters_as_utf8(arena, text_of(value)); *at; at++) {
        bool is_replaced = strncmp(at, "\xEF\xBF\xBD", 3) == 0;
        if (*at == '"' || *at == '\\') (void)fputc('\\', stream);
        (void)fputc(is_replaced ? '*' : *at, stream);
        if (is_replaced) at += 2;
    }
    (void)fputc('"', stream);
}

static void print_list(Arena *arena, FILE *stream, const char *indent, const Strings *values) {
    array_each (value, values) {
        (void)fprintf(stream, "%s- ", indent);
        print_quoted(arena, stream, *value);
        (void)fputc('\n', stream);
    }
}

static void print_macro(Arena *arena, FILE *stream, const char *key, const char *value,
                        size_t uses) {
    if (!value) return;
    (void)fprintf(stream, "  %s: ", key);
    const char *rest = value;
    while (is_name_byte(*rest)) rest++;
    if (*rest || text_is(text_of(value), "null"))
        print_quoted(arena, stream, value);
    else
        (void)fputs(value, stream);
    if (uses) (void)fprintf(stream, "  # %zu use%s today", uses, plural(uses));
    (void)fputc('\n', stream);
}

static bool has_macros(const ProjectMacros *macros) {
    bool found = macros->launch || macros->after_launch || macros->cleanup;
    for (int library = 0; library < LIBRARY_COUNT; library++)
        found = found || macros->call[library];
    return found;
}

static void print_macros(Arena *arena, FILE *stream, const Survey *survey) {
    const ProjectMacros *macros = &survey->macros;
    if (!has_macros(macros)) {
        (void)fputs("\n# No checking macro of this project's own prevails, so fix uses cufix.h.\n"
                    "# macros:\n#   include: utils/error.h\n#   runtime: CUDA_CHECK\n",
                    stream);
        return;
    }
    (void)fputs("\n# This project's own checks. Without this block, fix uses cufix.h.\nmacros:\n",
                stream);
    print_macro(arena, stream, "include", macros->include, 0);
    for (int library = LIBRARY_RUNTIME; library < LIBRARY_COUNT; library++)
        print_macro(arena, stream, library_name((Library)library), macros->call[library],
                    survey->uses[library]);
    print_macro(arena, stream, "cleanup", macros->cleanup, 0);
    print_macro(arena, stream, "launch", macros->launch, survey->launch_uses);
    print_macro(arena, stream, "after-launch", macros->after_launch, survey->launch_uses);
    if (survey->exit_on_cleanup_error)
        (void)fputs("\n# This project checks its releases like any other call.\n"
                    "on-cleanup-error: exit\n",
                    stream);
}

static void print_folders(Arena *arena, FILE *stream, const Folders *folders) {
    (void)fputs(folders->vendored.count
                    ? "\n# Other people's code.\nexclude:\n"
                    : "\n# Other people's code.\n# exclude: [\"third_party/**\"]\n",
                stream);
    print_list(arena, stream, "  ", &folders->vendored);
    if (!folders->python.count) return;
    (void)fputs("\n# A Python extension must raise an exception, not end the interpreter.\n"
                "overrides:\n  - on-error: throw\n    paths:\n",
                stream);
    print_list(arena, stream, "      ", &folders->python);
}

// Runs in a worker, like all code that hands a stranger's file to libclang.
static void write_draft(void *context, size_t job, bool is_retry, FILE *stream) {
    const Draft *draft = context;
    (void)job;
    (void)fputs("# Settings for cufix. All are optional.\n", stream);
    if (!is_retry) {
        Project *project =
            project_open(draft->root->path, &draft->root->listing->files, &(Settings){0});
        Survey survey = survey_project(draft->arena, project, &draft->folders.own);
        print_macros(draft->arena, stream, &survey);
        project_close(project);
    }
    print_folders(draft->arena, stream, &draft->folders);
}

static const char *write_config(Console *console, Draft *draft, const char *path) {
    JobResult result = {0};
    pool_run(&(Pool){.count = 1,
                     .workers = 1,
                     .seconds = SECONDS,
                     .memory = (size_t)GIB << 30U,
                     .results = &result,
                     .context = draft,
                     .work = write_draft});
    if (!result.bytes) return arena_printf(draft->arena, "reading the project %s", result.fault);
    if (*result.fault)
        console_warn(console, "the search for this project's macros %s; add them by hand",
                     result.fault);
    Text text = {result.bytes, result.length};
    Config config;
    const char *error = config_parse(draft->arena, CONFIG_NAME, text, &config);
    if (!error) error = write_create(draft->arena, path, text);
    if (!error) (void)fwrite(text.bytes, 1, text.length, stdout);
    free(result.bytes);
    return error;
}

int init_project(Arena *arena, Console *console, const Options *options) {
    Workspace workspace;
    if (!workspace_open(&workspace, arena, options)) {
        session_relay(console, &workspace);
        return STATUS_TROUBLE;
    }
    Folder *here = workspace_folder(&workspace, workspace.cwd);
    Folder *root = here->git_top ? here->git_top : here;
    if (here->configured && path_within(root->path, here->configured->path)) {
        const char *existing = path_join(arena, here->configured->path, CONFIG_NAME);
        console_error(console, "%s already exists; edit it, or move it away and run init again",
                      workspace_show(arena, &workspace, existing));
        return STATUS_TROUBLE;
    }
    const Listing *listing = workspace_listing(&workspace, root);
    array_each (fault, &listing->faults)
        workspace_note(&workspace, &workspace.errors, fault->path, fault->cause);
    session_relay(console, &workspace);
    if (console->errors.count) return STATUS_TROUBLE;

    Draft draft = {arena, root, folders_of(arena, root->path, listing)};
    const char *path = path_join(arena, root->path, CONFIG_NAME);
    const char *shown = workspace_show(arena, &workspace, path);
    const char *error = write_config(console, &draft, path);
    if (error) {
        console_error(console, "%s was not written: %s", shown, error);
        return STATUS_TROUBLE;
    }
    console_say(console, "Wrote %s from %zu file%s. Read it over, then run `cufix fix --diff`.",
                shown, draft.folders.own.count, plural(draft.folders.own.count));
    return STATUS_CLEAN;
}
