// The expansions of some code, parsed: one for the default build, then one for each other choice of
// definitions that it takes to show them all.
#ifndef CUFIX_MACROS_VARIANT_H
#define CUFIX_MACROS_VARIANT_H

#include "macros/expand.h"
#include "macros/region.h"

enum { VARIANT_LIMIT = 32 };

typedef struct {
    const Code *code;
    Spans spans;
    const Condition *condition; // of the builds that expand it so
    bool is_hidden;             // the default build does not, even if it meets the condition
} Variant;

typedef struct {
    Scope *scope;
    Tokens tokens;
    const Macro *alone;     // as for expand
    const Symbol *examined; // as for a Chooser
    Purpose purpose;
    BodyKind kind;
    Variant current;
    Flaw flaw; // why some build is not shown, if it has a cause

    Arena arena, current_arena;
    Alternatives met;
    size_t count;
} Variants;

Variants variants_of_region(Scope *scope, const Region *region);

// Of a function's region, for which a bare scope will do.
Variants variants_of_excerpt(Scope *scope, const Region *region);

// Of a macro's body, read without a use.
Variants variants_of_macro(Scope *scope, const Macro *macro);

// Steps to the next, and frees the one before. Must be called until it returns false.
bool variants_next(Variants *variants);

#endif
