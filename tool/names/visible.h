// Which declarations a name or a type can mean at a place.
#ifndef CUFIX_NAMES_VISIBLE_H
#define CUFIX_NAMES_VISIBLE_H

#include "names/declaration.h"

typedef struct {
    Declarations all;
    Declarations free; // of no class
    Map by_owner;
} Namesakes;

// All in sight. Never NULL.
const Namesakes *namesakes_of(Scope *scope, const Symbol *name);

typedef struct {
    Declarations declarations; // not to be changed
    bool is_sure;              // else a template or an object of unknown type is guessed at
} Visible;

// `qualifier` may be NULL.
Visible visible_names(Scope *scope, const Symbol *name, const Symbol *qualifier, const Nest *nest);

// The members of this name that a class has or inherits.
Declarations visible_members(Scope *scope, const Symbol *name, const Symbol *class);

bool is_class(Scope *scope, const Symbol *name);
bool inherits(Scope *scope, const Symbol *class, const Symbol *base);

// The type that the project's aliases make of this one. Where builds differ, a status wins.
Type type_resolve(Scope *scope, Type type, const Nest *nest);

// Whether one of the aliases on the way is `void` in some build.
bool type_may_be_void(Scope *scope, Type type, const Nest *nest);

// LIBRARY_NONE for a pointer or a reference to a status too.
Library type_library(Scope *scope, Type type, const Nest *nest);

// Whether a parameter takes a status, by value or as a constant.
bool takes_status(Scope *scope, const Declaration *function);

#endif
