// Files of the repository that the build puts into the binary.
#ifndef CUFIX_BASE_EMBEDDED_H
#define CUFIX_BASE_EMBEDDED_H

// The NUL-terminated text of "runtime/cufix.h", "runtime/cufix.hpp" or "docs/rules/RULE.md".
// NULL for any other name.
const char *embedded_file(const char *name);

typedef struct {
    const char *name, *text;
} EmbeddedFile;

// Written by tool/cmake/Embed.cmake. A row without a name ends it.
extern const EmbeddedFile embedded_files[];

#endif
