// While `fix --verify` has fixes on disk that no compiler has judged, a journal at the project's
// top says how to take them back. A run that is killed leaves it for the next.
#ifndef CUFIX_RUN_JOURNAL_H
#define CUFIX_RUN_JOURNAL_H

#include "run/session.h"

#define JOURNAL_NAME ".cufix-unverified"

typedef Array(size_t) Indexes; // of targets

typedef struct {
    const char *path;
    Text before, text; // `before` is what earlier runs left; without bytes if there was no journal
} Journal;
typedef Array(Journal) Journals;

// The outermost folder that a fix of the target belongs to, and that holds its journal.
const char *journal_folder(const Target *target);

// Records the fixes of these targets, before any is written. Returns NULL, or why it could not.
const char *journal_begin(Session *session, const Indexes *indexes, Journals *journals);

// Takes out what journal_begin recorded, but for the paths in `stuck`.
void journal_end(Session *session, const Journals *journals, const Map *stuck);

// Takes back the targets' fixes that the folder's journal holds. Returns whether it took any.
bool journal_roll_back(Session *session, const char *folder);

// For a run that writes nothing: an error for each target that holds such a fix, or may.
void journal_report(Session *session, const char *folder);

#endif
