// The tokens of one file, before any macro is expanded.
#ifndef CUFIX_SYNTAX_UNIT_H
#define CUFIX_SYNTAX_UNIT_H

#include "syntax/view.h"

typedef struct {
    Arena arena; // holds the unit, its text and all its parts
    Source source;
    const char *error; // why the file could not be read; the unit is then empty
    Layout layout;
    Views views; // see unit_views
} Unit;

// Copies the path and the text.
Unit *unit_read(SymbolTable *table, const char *path, Text text);
void unit_free(Unit *unit);

// Made on first use. Empty if the unit has, or then gets, an error.
const Views *unit_views(Unit *unit, bool first_only);

typedef enum {
    DEPTH_FILE,    // between declarations, outside all braces
    DEPTH_LINKAGE, // likewise, but for the braces of extern "C"
    DEPTH_INNER,
} Depth;

// How deep a place between two tokens is, in the view where it is deepest.
Depth views_depth_at(const Views *views, uint32_t offset);

#endif
