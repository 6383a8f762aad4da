// What is called here: one of CUDA's functions, one of the project's, or something unknown.
#ifndef CUFIX_NAMES_CALLEE_H
#define CUFIX_NAMES_CALLEE_H

#include "names/candidate.h"

typedef struct {
    Library library; // LIBRARY_NONE unless the call yields a status that is the caller's to read
    Role role;
    bool in_table;     // it is one of CUDA's own functions
    bool empties_slot; // Thrust and CUB take the last error
    bool is_ambiguous; // another function of the name may be meant, which an AST could rule out
    const char *doubt; // why a wrapper may not compile, or NULL

    Visible own;        // the project's functions that it may be
    const Body *lambda; // or the local one that it is
} Callee;

extern const char VOID_IN_SOME_ARM[];

// The call has arguments. Its name is -1 if an object is called, as in `Scale<T>()(x)`.
Callee callee_of(const Context *context, Call call);

// Whether the project loads a library into pointers that bear the names of its functions.
bool loads_library(Scope *scope);

// Whether the name, with arguments after it, may yield a status anywhere in the scope.
bool may_yield_status(Scope *scope, const Symbol *name);

#endif
