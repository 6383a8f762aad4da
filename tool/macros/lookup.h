// Which definitions of a macro can be in force at a place.
#ifndef CUFIX_MACROS_LOOKUP_H
#define CUFIX_MACROS_LOOKUP_H

#include "project/scope.h"

// A #define or #undef, as a scope sees it.
typedef struct {
    const Macro *macro;
    const Way *way;
    const Condition *condition; // its own, and that of the way to it
    uint32_t offset;            // in the scope's file, from where it holds
} Definition;

typedef Array(Definition) Definitions;

// The offset for a macro's body that is read alone: it may be used anywhere.
enum { ANYWHERE = INT32_MAX };

// All that are in sight, in the order in which the compiler meets them.
const Definitions *definitions_of(Scope *scope, const Symbol *name);

// Of a name's definitions in sight, with those of the macros that they spell.
typedef struct {
    bool mentions_cuda; // or the name itself is CUDA's
    size_t size;        // in tokens, roughly
} MacroTraits;

MacroTraits macro_traits(Scope *scope, const Symbol *name);

typedef struct {
    Definitions possible; // the latest first; none is an #undef
    bool is_certain;      // every build has one of them
} InForce;

InForce definitions_at(Arena *arena, Scope *scope, const Symbol *name, uint32_t offset,
                       const Condition *given);

#endif
