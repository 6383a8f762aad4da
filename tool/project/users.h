// The other files that may call what a file defines.
#ifndef CUFIX_PROJECT_USERS_H
#define CUFIX_PROJECT_USERS_H

#include "project/scope.h"

typedef struct {
    Scope *scope;
    bool sees_last_error; // else it can only hand an error on to its own callers
} User;
typedef Array(User) Users;

// Those that spell the name of a function or macro of the scope's file, and see a declaration of
// it.
Users users_of(Scope *scope, Text name);

#endif
