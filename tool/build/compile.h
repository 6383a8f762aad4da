// Runs commands of the compile database with every output sent to a scratch folder.
#ifndef CUFIX_BUILD_COMPILE_H
#define CUFIX_BUILD_COMPILE_H

#include "model/command.h"

#include <signal.h>
#include <stdbool.h>

typedef struct {
    const Command *command; // given
    const char *error;      // the compiler's first error, or why it did not run; NULL if it built
    bool is_inconclusive;   // the machine may be to blame for the error, and not the source
    Strings read;           // if it built: the real paths of the source and all that it included
} Compilation;

typedef Array(Compilation) Compilations;

// The command's words, changed to compile only its source, into `scratch`/unit.o and unit.d.
Strings compile_words(Arena *arena, const Command *command, const char *scratch);

// NULL, or why no compiler could write its output.
const char *compile_obstacle(Arena *arena);

// Runs `jobs` (one or more) at a time, and returns when all have ended and the scratch folders are
// gone. Once `interrupted` (which may be NULL) is set, those that are left fail.
void compile_all(Arena *arena, Compilations *compilations, size_t jobs,
                 const volatile sig_atomic_t *interrupted);

#endif
