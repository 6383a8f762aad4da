// The libraries whose statuses cufix knows. libraries.inc has a row for each.
#ifndef CUFIX_API_LIBRARY_H
#define CUFIX_API_LIBRARY_H

#include "base/text.h"

typedef enum {
    LIBRARY_NONE,
#define LIBRARY(id, ...) LIBRARY_##id,
#include "api/libraries.inc"
#undef LIBRARY
    LIBRARY_COUNT,
} Library;

typedef struct {
    const char *name, *prefix, *status_types, *success, *headers;
} LibraryRow;

const LibraryRow *library_row(Library library);

// The word for it in the settings and in CUFIX_CHECK_IN: "runtime", "cublas", ...
const char *library_name(Library library);

// Whether the library is a runtime: it launches kernels, and keeps a last error.
static inline bool library_has_slot(Library library) {
    return library == LIBRARY_RUNTIME || library == LIBRARY_HIP;
}

// Whether the statuses of the two may be of one type. A source that builds for both vendors maps
// those of CUDA's runtime and driver to HIP's.
bool libraries_agree(Library a, Library b);

// The library whose status type has this name, or LIBRARY_NONE.
Library library_of_type(Text name);

// Whether the last component of the path is the name of a library's header.
bool is_toolkit_header(const char *path);

#endif
