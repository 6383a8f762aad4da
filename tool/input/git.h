// Asking git. No shell is involved.
#ifndef CUFIX_INPUT_GIT_H
#define CUFIX_INPUT_GIT_H

#include "base/array.h"
#include "base/text.h"

typedef struct {
    const char *error; // NULL if git exited with 0
    bool answered_no;  // it exited with 1, as its queries do
    Text output;       // followed by a NUL
} GitAnswer;

// Runs git on the work tree whose top is the absolute `folder`, whichever one a surrounding hook's
// environment names. Lower down, committed files could pose as a repository and configure git.
// What git says on standard error reaches the user.
#define git_ask(arena, folder, ...) \
    git_run(arena, folder, false, (const char *const[]){__VA_ARGS__, NULL})

// The same, but on the index of the commit that a surrounding hook is making.
#define git_ask_in_hook(arena, folder, ...) \
    git_run(arena, folder, true, (const char *const[]){__VA_ARGS__, NULL})

GitAnswer git_run(Arena *arena, const char *folder, bool in_hook, const char *const *arguments);

// The records of an answer to -z. They point into the output.
Strings git_records(Arena *arena, Text output);

typedef struct {
    char tag;        // '?' if it is untracked, else as git documents for -t and -v
    Text mode, hash; // in the index
    const char *path;
} GitEntry;

// A record of `ls-files --stage` with -t or -v.
GitEntry git_entry(const char *record);

#endif
