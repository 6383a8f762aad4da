// The order of the stages: paths to targets, analysis in workers, fixes, reports, the summary.
#include "run/run.h"

#include "base/file.h"
#include "base/path.h"
#include "base/read.h"
#include "run/baselines.h"
#include "run/check_table.h"
#include "run/explain.h"
#include "run/fixing.h"
#include "run/hook.h"
#include "run/job.h"
#include "run/reporting.h"
#include "run/turn.h"

#include <signal.h>
#include <unistd.h>

// For each file. A parse with the real headers takes a hundred times what the default one does.
enum { SECONDS = 30, SECONDS_WITH_FLAGS = 300, GIB = 2, GIB_WITH_FLAGS = 8 };

// Each worker reads the project's headers and callers for itself. On a smaller share that is nearly
// all that it does, so it costs its time and memory and saves none.
enum { FILES_FOR_A_WORKER = 3000 };

static bool open_inputs(Session *session) {
    Arena *arena = session->arena;
    const Options *options = session->options;
    bool is_open = workspace_open(&session->workspace, arena, options);
    session_relay(session->console, &session->workspace);
    if (!is_open) return false;

    const char *error = NULL;
    if (options->build_dir)
        error = database_open(arena, path_join(arena, session->workspace.cwd, options->build_dir),
                              &session->database);
    if (!error && options->stdin_filename) {
        error = read_stream(arena, STDIN_FILENO, FILE_SIZE_LIMIT, &session->input);
        if (!error && session->input.length > FILE_SIZE_LIMIT) error = read_refusal(session->input);
        if (error) error = arena_printf(arena, "standard input: %s", error);
    }
    if (error) console_error(session->console, "%s", error);
    return !error;
}

static bool find_targets(Session *session) {
    session->targets = targets_find(&session->workspace);
    session_relay(session->console, &session->workspace);
    if (!turn_take(session)) return false;

    session->results = arena_new(session->arena, JobResult, session->targets.count);
    session->is_fixed = arena_new(session->arena, bool, session->targets.count);
    session->base = targets_base(&session->workspace, &session->targets);
    if (strcmp(session->base, session->workspace.cwd) != 0)
        session->summary.patch_folder = session->base;
    baselines_open(session);
    return true;
}

// `check` reports as results arrive. `fix` waits, so that no worker sees a half-fixed tree.
static void on_progress(void *context, size_t done, size_t ready) {
    Session *session = context;
    if (session->options->action == ACTION_CHECK) reporting_advance(session, ready);
    console_progress(session->console, "Analysing", done, session->targets.count);
}

static void analyse_targets(Session *session) {
    const Options *options = session->options;
    bool has_flags = options->has_flags || session->database;
    size_t workers = options->jobs ? options->jobs : pool_cores();
    Pool pool = {.count = session->targets.count,
                 .workers = workers < JOBS_LIMIT ? workers : JOBS_LIMIT,
                 .seconds = has_flags ? SECONDS_WITH_FLAGS : SECONDS,
                 .memory = (size_t)(has_flags ? GIB_WITH_FLAGS : GIB) << 30U,
                 .results = session->results,
                 .context = session,
                 .work = job_analyse,
                 .finish = job_finish,
                 .progress = on_progress};
    if (!options->jobs && !has_flags) pool.at_first = 1 + (pool.count / FILES_FOR_A_WORKER);
    if (!pool_run(&pool)) console_error(session->console, "a worker process failed while ending");
    job_finish(session);
}

static void fix_targets(Session *session) {
    const Options *options = session->options;
    // `cufix fix | head` must not stop halfway through the files.
    if (!options->diff) (void)signal(SIGPIPE, SIG_IGN);
    fixing_run(session);
    // An editor takes the output for its buffer, whatever happened.
    if (options->stdin_filename && !options->diff &&
        !(session->targets.count && session->is_fixed[0]))
        (void)fwrite(session->input.bytes, 1, session->input.length, stdout);
}

int run_files(Arena *arena, Console *console, const Options *options) {
    Session session = {.arena = arena, .options = options, .console = console};
    if (!open_inputs(&session) || !find_targets(&session)) return STATUS_TROUBLE;
    if (options->explained_line) {
        if (session.targets.count == 1) analyse_targets(&session);
        return explain_print(&session);
    }

    bool is_fix = options->action == ACTION_FIX;
    bool prints_text = options->diff || (is_fix && options->stdin_filename);
    session.patch = (Patch){stdout, isatty(STDOUT_FILENO), console_has_colour(stdout)};
    session.report =
        report_open(arena, prints_text ? stderr : stdout, options->format, options->statistics);
    session.report.statistics.is_of_changes = options->since;
    session.report.statistics.is_filtered = options_rules_off(options) != 0;
    analyse_targets(&session);
    if (is_fix) fix_targets(&session);
    (void)fflush(stdout);
    reporting_advance(&session, session.targets.count);
    console_clear(console);
    baselines_close(&session);
    if (options->format == FORMAT_MARKDOWN) session.report.page.checks = check_table_rows(&session);
    report_close(&session.report, &console->errors);
    if (session.flag_errors)
        console_warn(
            console,
            "libclang could not parse %zu file%s with the real flags, so only the default findings "
            "are given there. Mend the flags, or build cufix with a libclang that knows this "
            "toolkit. The first was %s",
            session.flag_errors, plural(session.flag_errors), session.first_flag_error);
    summary_print(console, options, &session.summary);

    bool misses_header = hook_misses_header(&session);
    if (console->errors.count) return STATUS_TROUBLE;
    bool has_patch = options->diff && session.summary.files_fixed;
    return session.summary.left || has_patch || misses_header ? STATUS_FINDINGS : STATUS_CLEAN;
}
