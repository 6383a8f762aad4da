// The header that defines the project's own macros: whether a site has it, or can be given it.
#ifndef CUFIX_FIX_OWN_HEADER_H
#define CUFIX_FIX_OWN_HEADER_H

#include "rules/site.h"

typedef struct {
    Scope *scope;    // NULL if it is outside the project, or the settings name none
    bool is_reached; // it is included before the site
    bool is_usable;  // it is reached, or including it breaks nothing
} OwnHeader;

OwnHeader own_header_for(Scope *scope, const Site *site);

// Whether the unit is the site's file, or is included before the site in every build.
bool own_header_is_reached(Scope *scope, const Site *site, const Unit *unit);

// The include that the settings name, as the scope's file must spell it. One that starts with "./"
// is a path from the project's root, and is spelled relative to the file.
const char *own_header_spelling(const Scope *scope);

#endif
