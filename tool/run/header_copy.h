// A project's copies of cufix.h and cufix.hpp. An existing copy is never changed.
#ifndef CUFIX_RUN_HEADER_COPY_H
#define CUFIX_RUN_HEADER_COPY_H

#include "run/session.h"

// Sees to it that the target's fixed text will find every macro that it uses: writes the copies
// that it includes and that are missing, or with --diff adds them to the patch.
// Returns NULL, or why the fix must not be written.
const char *header_copy_provide(Arena *arena, Session *session, const Target *target,
                                const Analysis *analysis, Text fixed);

// After fixes were written to disk: moves each new copy that no fixed file includes to the
// summary's spare ones. It is not removed, since another run may rely on it by now.
void header_copy_find_spares(Session *session);

// The text that this cufix holds of "cufix.h" or "cufix.hpp"; NULL for any other name.
const char *header_copy_text(Arena *arena, const char *name);

// Whether a source names this copy by its relative path, in quotes.
bool header_copy_is_included(Arena *arena, const Target *target, Text text, const char *copy);

#endif
