// Ending a process.
#ifndef CUFIX_BASE_PROCESS_H
#define CUFIX_BASE_PROCESS_H

#include <stdlib.h>

// LLVM's exit handlers take a twentieth of a run on one file, so a release skips them. Other builds
// need theirs, for leak checks and coverage.
#ifdef CUFIX_QUICK_EXIT
enum { PROCESS_CLEANS_UP = 0 };
#else
enum { PROCESS_CLEANS_UP = 1 };
#endif

// The caller has flushed its streams.
_Noreturn static inline void process_end(int status) {
    if (PROCESS_CLEANS_UP) exit(status);
    _Exit(status);
}

#endif
