// Whether code treats a value of unknown type as a status. A test of a count, a pointer or a `bool`
// does not.
#ifndef CUFIX_CHECKS_STATUS_TEST_H
#define CUFIX_CHECKS_STATUS_TEST_H

#include "project/scope.h"
#include "syntax/code.h"

// The code is an expansion in the scope, which is held.
bool is_tested_as_status(Scope *scope, const Code *code, Range value);

// `value != WD_SUCCESS` or `WD_SUCCESS == value`. The tokens need not be expanded.
bool is_compared_with_success(const Token *tokens, Range value);

#endif
