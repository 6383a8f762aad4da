// Fixes go into the files, or into a patch. Only one file's text is in memory at a time.
#include "run/fixing.h"

#include "base/file.h"
#include "base/path.h"
#include "build/compile.h"
#include "build/verify.h"
#include "fix/apply.h"
#include "run/header_copy.h"
#include "run/journal.h"
#include "run/write.h"

// The inverse of edits_apply; without bytes if the text does not hold the insertions.
static Text without_edits(Arena *arena, Text text, const Edits *edits) {
    char *old = arena_alloc(arena, text.length + 1);
    size_t length = 0;
    array_each (edit, edits) {
        size_t kept = edit->offset - length;
        if (kept > text.length) return (Text){0};
        memcpy(old + length, text.bytes, kept);
        length += kept;
        text = text_slice(text, kept, text.length);
        if (!text_starts_with(text, edit->text)) return (Text){0};
        text = text_slice(text, strlen(edit->text), text.length);
    }
    memcpy(old + length, text.bytes, text.length);
    return (Text){old, length + text.length};
}

const char *fixing_read_old(Arena *arena, const Session *session, size_t index,
                            const Outcome *outcome, Text *old) {
    const char *error = session_read(arena, session, &session->targets.items[index], old);
    if (error || text_hash(*old) == outcome->hash) return error;
    *old = without_edits(arena, *old, &outcome->analysis.edits);
    return old->bytes && text_hash(*old) == outcome->hash ? NULL : WRITE_CHANGED;
}

static const char *put_fix(Arena *arena, Session *session, const Target *target,
                           const Analysis *analysis, Text old) {
    const Options *options = session->options;
    Text fixed = edits_apply(arena, old, &analysis->edits);
    if (fixed.length > FILE_SIZE_LIMIT) return "with its fix it would pass the limit of 16 MiB";
    bool replaces = !options->diff && !options->stdin_filename;
    const char *error = replaces ? write_obstacle(arena, target->path) : NULL;
    if (!error) error = header_copy_provide(arena, session, target, analysis, fixed);
    if (error) return error;
    if (replaces) return write_replace(arena, target->path, old, fixed);
    console_clear(session->console);
    if (options->diff)
        diff_print_edits(arena, &session->patch, path_relative(arena, session->base, target->path),
                         old, &analysis->edits);
    else
        (void)fwrite(fixed.bytes, 1, fixed.length, stdout);
    return NULL;
}

// Gives the target its fix, or its old text back. The error lasts as long as the session.
static const char *set_fixed(Session *session, size_t index, bool fixed) {
    const Target *target = &session->targets.items[index];
    Arena arena = {0};
    Outcome outcome = outcome_unpack(&arena, session->results[index].bytes);
    Text old;
    const char *error = fixing_read_old(&arena, session, index, &outcome, &old);
    if (!error && fixed)
        error = put_fix(&arena, session, target, &outcome.analysis, old);
    else if (!error)
        error = write_replace(&arena, target->path,
                              edits_apply(&arena, old, &outcome.analysis.edits), old);
    if (error)
        error = arena_printf(session->arena, "%s", error);
    else
        session->is_fixed[index] = fixed;
    arena_free(&arena);
    return error;
}

static const char *name_of(const Session *session, size_t index) {
    return session_show(session->arena, session, session->targets.items[index].path);
}

// A file that gains no include may rely on one that another file gains, so on disk it comes later.
static Indexes targets_to_fix(const Session *session) {
    Indexes first = {0};
    Indexes later = {0};
    for (size_t index = 0; index < session->targets.count; index++) {
        if (!session->results[index].bytes) continue;
        Arena arena = {0};
        Analysis analysis = outcome_unpack(&arena, session->results[index].bytes).analysis;
        Indexes *list = analysis.includes.count || session->options->diff ? &first : &later;
        if (analysis.edits.count && !analysis.error) array_push(session->arena, list, index);
        arena_free(&arena);
    }
    array_each (index, &later) array_push(session->arena, &first, *index);
    return first;
}

// ---- --verify ----

static volatile sig_atomic_t interruption;

static void note_interruption(int number) {
    interruption = number;
}

typedef struct {
    Session *session;
    const Indexes *indexes;
} Verification;

static const char *write_for_verifier(void *context, size_t index, bool fixed) {
    const Verification *verification = context;
    return set_fixed(verification->session, verification->indexes->items[index], fixed);
}

// While compilers run, a signal must wait for them and their scratch folder to be cleared away.
static void verify_catching_signals(Arena *arena, const VerifyRequest *request) {
    static const int signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                  SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
    struct sigaction before[COUNT_OF(signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = note_interruption}, NULL);
    }
    verify_fixes(arena, request);
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &before[i], NULL);
}

// A fix that could not be taken back stays in the journal, for the next run to try.
static Map stuck_paths(Arena *arena, const VerifyFile *files, size_t count) {
    Map paths = {0};
    for (size_t i = 0; i < count; i++)
        if (files[i].outcome == VERIFY_STUCK) map_add(arena, &paths, text_of(files[i].path));
    return paths;
}

static void fix_and_verify(Session *session, const Indexes *indexes) {
    Journals journals = {0};
    const char *error = compile_obstacle(session->arena);
    if (!error) error = journal_begin(session, indexes, &journals);
    if (error) {
        journal_end(session, &journals, &(Map){0});
        console_error(session->console, "nothing was changed, as nothing can be verified: %s",
                      error);
        return;
    }

    VerifyFile *files = arena_new(session->arena, VerifyFile, indexes->count);
    for (size_t i = 0; i < indexes->count; i++)
        files[i].path = session->targets.items[indexes->items[i]].path;
    console_say(session->console, "Compiling %zu changed file%s...", indexes->count,
                plural(indexes->count));
    verify_catching_signals(
        session->arena,
        &(VerifyRequest){.database = session->database,
                         .files = files,
                         .count = indexes->count,
                         .jobs = session->options->jobs ? session->options->jobs : pool_cores(),
                         .write = write_for_verifier,
                         .context = &(Verification){session, indexes},
                         .interrupted = &interruption});
    Map stuck = stuck_paths(session->arena, files, indexes->count);
    journal_end(session, &journals, &stuck);
    if (interruption) (void)raise(interruption);

    for (size_t i = 0; i < indexes->count; i++) {
        const char *name = name_of(session, indexes->items[i]);
        if (files[i].outcome == VERIFY_BUILDS)
            session->summary.verified++;
        else if (files[i].outcome == VERIFY_UNVERIFIED)
            console_warn(session->console, "%s: %s", name, files[i].reason);
        else
            console_error(session->console, "%s: %s", name, files[i].reason);
    }
}

static void fix_each(Session *session, const Indexes *indexes) {
    for (size_t i = 0; i < indexes->count; i++) {
        console_progress(session->console, "Fixing", i, indexes->count);
        const char *error = set_fixed(session, indexes->items[i], true);
        if (error)
            console_error(session->console, "%s: not changed: %s",
                          name_of(session, indexes->items[i]), error);
    }
}

void fixing_run(Session *session) {
    const Options *options = session->options;
    Indexes indexes = targets_to_fix(session);
    if (options->verify && indexes.count)
        fix_and_verify(session, &indexes);
    else
        fix_each(session, &indexes);
    if (!options->diff && !options->stdin_filename) header_copy_find_spares(session);
}
