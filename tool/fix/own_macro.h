// Whether one of the project's own macros can be written at a site, and how.
#ifndef CUFIX_FIX_OWN_MACRO_H
#define CUFIX_FIX_OWN_MACRO_H

#include "rules/site.h"

typedef struct {
    bool fits;
    bool needs_include;     // the one that the settings name
    bool needs_parentheses; // it has one parameter
    bool is_expression;
    bool is_one_statement; // with a semicolon after it, even before an `else`
    bool declares;         // a variable, outside any block of its own
} Fit;

// For the name of a macro, or of a function that checks a status.
Fit own_macro_fit(Scope *scope, const Site *site, Text name);

// Whether the file's language has exceptions, and the site's surroundings let one pass.
bool site_may_throw(Scope *scope, const Site *site);

// Whether only C++ can compile the scope's file.
bool file_is_cxx(Scope *scope);

#endif
