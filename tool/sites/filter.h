// Which code can hold a site. The rest is not expanded.
#ifndef CUFIX_SITES_FILTER_H
#define CUFIX_SITES_FILTER_H

#include "project/scope.h"

// Whether the tokens spell a launch or a name that can yield a status, or a macro that can.
bool may_hold_site(Scope *scope, const Tokens *tokens);

#endif
