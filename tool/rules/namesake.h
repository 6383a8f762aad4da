// Tells functions of one name apart, as far as the tokens can.
#ifndef CUFIX_RULES_NAMESAKE_H
#define CUFIX_RULES_NAMESAKE_H

#include "project/scope.h"
#include "syntax/expression.h"

// False if the call has plainly too few or too many arguments.
bool may_take(const Declaration *declaration, const Code *code, Call call);

// Whether another function that can be compiled beside this one has its name, and a body in sight.
bool has_namesake(Scope *scope, const Body *body);

// Whether the name at a token seems to call another function than the one of that name whose body
// this is.
bool calls_namesake(Scope *scope, const Body *body, const Code *code, int name);

#endif
