// The survey reads the files once more, in one worker, which hands back each row with a NUL after
// it.
#include "run/check_table.h"

#include "base/path.h"
#include "init/survey.h"
#include "run/job.h"

enum { SECONDS = 600, GIB = 8 };

static void add_checks_of_project(Session *session, const Target *first, ProjectChecks *all) {
    Arena *arena = session->arena;
    Strings paths = {0};
    array_each (target, &session->targets)
        if (target->root == first->root) array_push(arena, &paths, target->path);

    Settings settings = target_settings(arena, &session->workspace, first);
    ProjectChecks checks = survey_checks(arena, job_project(session, first, &settings), &paths);
    array_each (check, &checks)
        if (check->uses) array_push(arena, all, *check);
}

static int compare_uses(const void *left, const void *right) {
    const ProjectCheck *a = left;
    const ProjectCheck *b = right;
    if (a->uses != b->uses) return a->uses > b->uses ? -1 : 1;

    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->path ? a->path : "", b->path ? b->path : "");
}

static void write_rows(void *context, size_t job, bool is_retry, FILE *stream) {
    Session *session = context;
    Arena *arena = session->arena;
    (void)job;
    if (is_retry) return;

    ProjectChecks checks = {0};
    Map roots = {0};
    array_each (target, &session->targets)
        if (map_add(arena, &roots, text_of(target->root->path)))
            add_checks_of_project(session, target, &checks);
    array_sort(&checks, compare_uses);

    array_each (check, &checks) {
        const char *name = check->path ? path_relative(arena, session->base, check->path) : NULL;
        (void)fputs(markdown_check_row(arena, check, name), stream);
        (void)fputc('\0', stream);
    }
}

Strings check_table_rows(Session *session) {
    Strings rows = {0};
    if (!session->report.statistics.total.sites.all || session->options->stdin_filename)
        return rows;

    JobResult result = {0};
    pool_run(&(Pool){.count = 1,
                     .workers = 1,
                     .seconds = SECONDS,
                     .memory = (size_t)GIB << 30U,
                     .results = &result,
                     .context = session,
                     .work = write_rows,
                     .finish = job_finish});
    if (*result.fault)
        console_warn(session->console,
                     "the search for the project's checks %s, so the page lacks them",
                     result.fault);

    for (size_t at = 0; result.bytes && at < result.length; at += strlen(result.bytes + at) + 1)
        array_push(session->arena, &rows, arena_printf(session->arena, "%s", result.bytes + at));
    free(result.bytes);
    return rows;
}
