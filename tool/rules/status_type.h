// Whether a type, as a declaration spells it, is a status.
#ifndef CUFIX_RULES_STATUS_TYPE_H
#define CUFIX_RULES_STATUS_TYPE_H

#include "project/scope.h"

typedef struct {
    Library library;  // in some #if arm
    bool by_alias;    // so other arms may give it another type
    bool may_be_void; // in some #if arm
} StatusType;

// Follows the project's aliases. Specifiers may surround the type.
StatusType status_type_in(Scope *scope, const Code *code, Range type);

// Its library alone.
Library status_type_of(Scope *scope, const Code *code, Range type);

// Whether the function takes a status by value, and so is taken to check it.
bool declares_checker(Scope *scope, const Declaration *declaration);

#endif
