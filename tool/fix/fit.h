// One of the project's checks, as it would stand at one site.
#ifndef CUFIX_FIX_FIT_H
#define CUFIX_FIX_FIT_H

#include "checks/habit.h"
#include "fix/own_header.h"

typedef struct {
    const char *fault; // why it cannot be written, as in "it would return a value"; or NULL
    Phrase phrase;
    Check check;
    OwnHeader header;
    bool needs_parentheses; // a comma would split its argument
    bool omits_semicolon;
    bool is_in_settings;
    File *home; // that defines it; NULL if it is from outside
    bool is_used_in_file, is_used_in_function;
    bool is_used_in_body; // of the function or lambda itself
} Fit;

// A fit, while it is held against its site.
typedef struct {
    Fixer *fixer;
    const Site *site;
    const Fit *fit;
    Scope *defining; // where the check's names are looked up
} Attempt;

#endif
