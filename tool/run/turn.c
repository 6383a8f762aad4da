// The turn is a lock on the project's top folder, which ends with the process.
#include "run/turn.h"

#include "base/file.h"
#include "base/path.h"
#include "run/journal.h"
#include "run/write.h"

#include <time.h>

// Compiling may take an hour, and an editor or a hook should not hang for that long.
enum { TRIES_A_SECOND = 50, SECONDS_BEHIND_VERIFY = 5 };

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// All runs lock in the same order, so no two wait for each other.
static Strings project_folders(const Session *session) {
    Strings folders = {0};
    Map seen = {0};
    array_each (target, &session->targets)
        if (map_add(session->arena, &seen, text_of(journal_folder(target))))
            array_push(session->arena, &folders, journal_folder(target));
    array_sort(&folders, compare_paths);
    return folders;
}

static bool wait_for(Session *session, const char *folder, bool *has_waited) {
    const char *journal = path_join(session->arena, folder, JOURNAL_NAME);
    size_t tries_behind_verify = 0;
    for (size_t tries = 0; !write_reserve(session->arena, folder); tries++) {
        *has_waited = true;
        if (tries == TRIES_A_SECOND)
            console_say(session->console, "Waiting for another `cufix fix` in %s...", folder);

        tries_behind_verify += file_exists(journal);
        if (tries_behind_verify / TRIES_A_SECOND == SECONDS_BEHIND_VERIFY) {
            console_error(
                session->console,
                "nothing was changed: another run is verifying its fixes in %s; run cufix "
                "again when it has ended",
                folder);
            return false;
        }
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TRIES_A_SECOND}, NULL);
    }
    return true;
}

bool turn_take(Session *session) {
    const Options *options = session->options;
    if (options->stdin_filename || options->explained_line) return true;

    Strings folders = project_folders(session);
    if (options->action != ACTION_FIX || options->diff) {
        array_each (folder, &folders) journal_report(session, *folder);
        return true;
    }

    bool files_changed = false;
    array_each (folder, &folders) {
        if (!wait_for(session, *folder, &files_changed)) return false;
        files_changed |= journal_roll_back(session, *folder);
    }

    if (files_changed) targets_keep_changed(&session->workspace, &session->targets);
    session_relay(session->console, &session->workspace);
    return true;
}
