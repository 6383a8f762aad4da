// The kind of code that a token stands in.
#ifndef CUFIX_RULES_SURROUNDINGS_H
#define CUFIX_RULES_SURROUNDINGS_H

#include "project/scope.h"

enum {
    IN_FAILURE = 1U << 0U, // a `catch`, or a branch on a failed status
    IN_DESTRUCTOR = 1U << 1U,
    IN_DEVICE_CODE = 1U << 2U,
    IN_NO_THROW = 1U << 3U, // a noexcept function or an OpenMP region
};
typedef unsigned Surroundings;

// In a macro's body, those of its uses in the file count too.
Surroundings surroundings_of(Scope *scope, const Code *code, int token);

// Whether a function's head has `__device__` or `__global__`, perhaps through a macro.
bool head_is_for_device(Scope *scope, const Code *code, Range head);

// Whether the innermost function around a token has such a head, and does not have `__host__` too.
bool stands_in_device_function(Scope *scope, const Code *code, int token);

// The first use of a macro that opens or closes a bracket for the code, or the count of its tokens.
int first_bracket_macro(Scope *scope, const Code *code);

#endif
