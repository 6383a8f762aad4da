// `fix --verify`: writes fixes, compiles them with the project's own commands, and takes back those
// that break the build. This is the only code that runs a command from the compile database.
#ifndef CUFIX_BUILD_VERIFY_H
#define CUFIX_BUILD_VERIFY_H

#include "build/database.h"

#include <signal.h>
#include <stdbool.h>

typedef enum {
    VERIFY_BUILDS,      // the file holds its fix, and compiles
    VERIFY_UNVERIFIED,  // it holds its fix, but no unit reads it or its unit did not build before
    VERIFY_RESTORED,    // it built before and not with its fix, so it holds its old text
    VERIFY_NOT_WRITTEN, // it holds its old text: no write or no verdict was to be had
    VERIFY_STUCK,       // it holds a fix that should have been taken back, but that write failed
} VerifyOutcome;

typedef struct {
    const char *path;      // given: absolute
    VerifyOutcome outcome; // filled in
    const char *reason;    // filled in: what happened and why, to follow "PATH: "; "" if it builds
} VerifyFile;

typedef struct {
    Database *database;
    VerifyFile *files; // each has a fix that is not yet written, and stands here once
    size_t count;
    size_t jobs; // compilers at a time: one or more

    // Replaces files[index] in one step with its fixed text, after the header that it includes, or
    // with its old text. Calls for one file alternate, starting with the fix, and may come several
    // times. Returns NULL, or why the file was left as it was.
    const char *(*write)(void *context, size_t index, bool fixed);
    void *context;

    // Set by the caller's signal handler, or NULL. The compilers are then stopped, and every fix is
    // taken back.
    const volatile sig_atomic_t *interrupted;
} VerifyRequest;

// Changes files only through `write`, so a kill leaves each wholly old or wholly new. All compiler
// output goes to a scratch folder under TMPDIR that is removed. Prints nothing, and waits for no
// child but its own. The reasons belong to the arena.
void verify_fixes(Arena *arena, const VerifyRequest *request);

#endif
