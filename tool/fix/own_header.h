// The header that defines the project's own macros: whether a site has it, or can be given it.
#ifndef CUFIX_FIX_OWN_HEADER_H
#define CUFIX_FIX_OWN_HEADER_H

#include "fix/fixer.h"

typedef struct {
    Scope *scope;    // NULL if it is outside the project, or the settings name none
    bool is_reached; // it is included before the site
    bool is_usable;  // it is reached, or including it breaks nothing
} OwnHeader;

OwnHeader own_header_for(Fixer *fixer, const Site *site);

// Whether the file is the site's, or is included before the site in every build.
bool file_is_reached(Fixer *fixer, const Site *site, const File *file);

// The include that the settings name, as the fixed file must spell it. One that starts with "./"
// is a path from the project's root, and is spelled relative to the file.
const char *own_header_spelling(const Fixer *fixer);

#endif
