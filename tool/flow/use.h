// What takes the value of an expression, within its statement.
#ifndef CUFIX_FLOW_USE_H
#define CUFIX_FLOW_USE_H

#include "syntax/variable.h"

typedef enum {
    USE_DROPPED,
    USE_DISCARDED, // (void), std::ignore
    USE_ASSERTED,
    USE_TESTED, // by a branch, a loop or a switch
    USE_RETURNED,
    USE_YIELDED, // it is the value of a macro's body that is read alone
    USE_STORED,  // in a local
    USE_PASSED,  // as an argument
    USE_KEPT,    // anything else that may read it
} UseKind;

typedef struct {
    UseKind kind;
    Range expression; // the widest that has the value
    int token;        // the local's name, or the parenthesis of the arguments
    bool is_changed;  // what is taken is made of the value, as `status == cudaSuccess` is
} Use;

Use use_of(const Code *code, Range expression);

// Whether the token stands among the arguments of an `assert` in its statement.
bool stands_in_assert(const Code *code, int token);

#endif
