// The state of one `check` or `fix`, which its stages share.
#ifndef CUFIX_RUN_SESSION_H
#define CUFIX_RUN_SESSION_H

#include "build/database.h"
#include "input/targets.h"
#include "report/diff.h"
#include "report/report.h"
#include "report/summary.h"
#include "run/outcome.h"
#include "run/pool.h"

typedef struct OpenBaseline OpenBaseline;

typedef struct {
    Arena *arena; // lasts the whole run
    const Options *options;
    Console *console;
    Workspace workspace;
    Targets targets;
    const char *base;   // as targets_base gives it
    Database *database; // with -p
    Text input;         // with --stdin-filename

    JobResult *results; // of each target: its packed outcome, until it is reported
    bool *is_fixed;     // of each target: it holds its fix, or the patch does
    Map headers;        // for header_copy.c
    Map unread;         // the included files that have been named as unreadable
    Report report;
    Patch patch;
    Summary summary;
    size_t reported;              // targets
    size_t flag_errors;           // files that the real flags gave no AST
    const char *first_flag_error; // with the file's name

    Array(Project *) projects;       // for job.c
    Map causes;                      // for causes.c
    Array(OpenBaseline *) baselines; // for baselines.c
    Map baseline_by_path;            // likewise
} Session;

// Prints the errors and warnings that the workspace has gathered, and forgets them.
void session_relay(Console *console, Workspace *workspace);

// The target's present text. Returns NULL, or the cause of the failure.
const char *session_read(Arena *arena, const Session *session, const Target *target, Text *text);

// Where the target's copy of cufix.h stands or would stand; NULL if it uses an installed one.
const char *session_header_path(Arena *arena, const Session *session, const Target *target);

// How the target would include the header: "../cufix.h" or "<cufix.h>".
const char *session_header_spelling(Arena *arena, const Session *session, const Target *target);

const char *session_show(Arena *arena, const Session *session, const char *path);

#endif
