// `cufix init`.
#include "run/init.h"

#include "base/path.h"
#include "report/proposed.h"
#include "run/session.h"
#include "run/write.h"

// The survey reads every file in one job.
enum { SECONDS = 3600, GIB = 8 };

typedef struct {
    Arena *arena;
    const Folder *root;
    Folders folders;
} Draft;

// Runs in a worker, like all code that hands a stranger's file to libclang. A NUL stands between
// the settings and what is said of them.
static void write_draft(void *context, size_t job, bool is_retry, FILE *stream) {
    const Draft *draft = context;
    (void)job;
    Proposal proposal = {.vendored = draft->folders.vendored};
    if (!is_retry) {
        Project *project =
            project_open(draft->root->path, &draft->root->listing->files, &(Settings){0});
        proposal = proposal_for(draft->arena, project, &draft->folders);
        project_close(project);
    }
    proposed_settings(draft->arena, stream, &proposal);
    (void)fputc('\0', stream);
    proposed_checks(draft->arena, stream, &proposal, draft->root->path);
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
        console_warn(
            console,
            "the search for this project's checks %s; if it has any, set `macros: auto` by hand",
            result.fault);
    Text text = text_of(result.bytes);
    Config config;
    const char *error = config_parse(draft->arena, CONFIG_NAME, text, &config);
    if (!error) error = write_create(draft->arena, path, text);
    if (!error) {
        (void)fputs(text.bytes, stdout);
        (void)fflush(stdout);
        (void)fwrite(text.bytes + text.length + 1, 1, result.length - text.length - 1, stderr);
    }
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
