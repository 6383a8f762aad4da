// Searches in the rows of libraries.inc.
#include "api/library.h"

#include "base/path.h"

static const LibraryRow rows[LIBRARY_COUNT] = {
    {"", "", "", "", ""},
#define LIBRARY(id, ...) {__VA_ARGS__},
#include "api/libraries.inc"
};

const LibraryRow *library_row(Library library) {
    return &rows[library];
}

const char *library_name(Library library) {
    return rows[library].name;
}

static bool has_hip_twin(Library library) {
    return library == LIBRARY_RUNTIME || library == LIBRARY_DRIVER;
}

bool libraries_agree(Library a, Library b) {
    return a == b || (a == LIBRARY_HIP && has_hip_twin(b)) || (b == LIBRARY_HIP && has_hip_twin(a));
}

Library library_of_type(Text name) {
    for (int library = 0; library < LIBRARY_COUNT; library++)
        if (text_among(name, rows[library].status_types)) return (Library)library;
    return LIBRARY_NONE;
}

bool is_toolkit_header(const char *path) {
    for (int library = 0; library < LIBRARY_COUNT; library++)
        if (text_among(text_of(path_name(path)), rows[library].headers)) return true;
    return false;
}
