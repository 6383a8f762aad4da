// Code that runs only because something has already gone wrong.
#ifndef CUFIX_RULES_FAILURE_H
#define CUFIX_RULES_FAILURE_H

#include "project/scope.h"

// Whether every way to the statement, within its body, is a branch on a failed status or a `catch`.
bool statement_follows_failure(Scope *scope, const Statement *statement);

#endif
