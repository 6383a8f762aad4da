// The checks of a file that are wrong, each as a site of its own.
#ifndef CUFIX_SITES_WRONG_CHECK_H
#define CUFIX_SITES_WRONG_CHECK_H

#include "sites/place.h"

typedef struct {
    Sites sites;
    Map seen; // by offset and kind
} WrongChecks;

// Whether tokens that hold no site can still hold a wrong check: by a macro, or by a helper that a
// destructor or a loop calls.
bool may_hold_wrong_check(Scope *scope, const Tokens *tokens);

// Adds those of one expansion of the file. They belong to the arena.
void wrong_checks_add(Arena *arena, WrongChecks *found, Graphs *graphs);

// The macro or function that is handed the call's status and, in this expansion, does not check it.
// NULL if there is none.
const Step *idle_check_of(Arena *arena, const Graphs *graphs, const Event *call);

#endif
