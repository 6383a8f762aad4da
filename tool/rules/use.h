// What becomes of the value of an expression.
#ifndef CUFIX_RULES_USE_H
#define CUFIX_RULES_USE_H

#include "project/scope.h"

// A set, since the definitions of a macro in different #if arms can each do something else.
enum {
    USE_READ = 1U << 0U,      // tested, kept for later, or passed on
    USE_RETURNED = 1U << 1U,  // by a `return`
    USE_YIELDED = 1U << 2U,   // it is the value of the macro whose body holds it
    USE_ASSERTED = 1U << 3U,  // only `assert` reads it
    USE_UNREAD = 1U << 4U,    // stored in a local that is overwritten or never read
    USE_DISCARDED = 1U << 5U, // (void), std::ignore
    USE_DROPPED = 1U << 6U,
    USE_NOT_RUN = 1U << 7U, // in sizeof or decltype, or an argument that its macro does not expand
};
typedef unsigned Use;

Use use_of(Scope *scope, const Code *code, Range expression);

// What the macros around a token do with the arguments that hold it, from the innermost to that of
// the outermost statement: USE_ASSERTED, and USE_NOT_RUN where only some definitions leave it out.
// Where all do, the result is USE_NOT_RUN | USE_DISCARDED.
Use use_around(Scope *scope, const Code *code, int token);

// Whether a statement starts here, perhaps after a macro that supplies what comes before.
bool starts_statement(Scope *scope, const Code *code, int token);

// The function-like macros that the name at a token calls, through any aliases.
typedef struct {
    Macros macros;
    bool asserts;   // it is `assert` in some arm
    bool has_other; // it is something else in some arm, or is unknown
} Invoked;

Invoked macros_invoked(Scope *scope, const Code *code, int name);

#endif
