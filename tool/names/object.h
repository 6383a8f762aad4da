// The type of a simple operand, such as the object of a member's call.
#ifndef CUFIX_NAMES_OBJECT_H
#define CUFIX_NAMES_OBJECT_H

#include "names/visible.h"

// Where names are looked up.
typedef struct {
    Arena *arena;
    Scope *scope;
    const Code *code;
    const Nest *nest;  // of the function that holds the names
    bool is_on_device; // that function cannot run on the host
} Context;

// Of the operand that ends at the token: `a.b[i]`, `make()`, `Owner<T>{}`. Aliases are resolved.
// Its name is NULL if it is not known.
Type operand_type(const Context *context, int last);

// Of what the `.` or `->` at this token is applied to.
Type object_type(const Context *context, int mark);

Type local_type(const Context *context, const Local *local);

#endif
