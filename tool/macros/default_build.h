// The build that needs no option: it defines what the project defines in sight, and no more.
#ifndef CUFIX_MACROS_DEFAULT_BUILD_H
#define CUFIX_MACROS_DEFAULT_BUILD_H

#include "project/scope.h"

// Works out the condition's tests for the scope's file. The result lasts as long as the project.
const Map *default_build_for(Scope *scope, const Condition *condition);

// Whether the default build meets the condition, where it meets `given`.
Truth default_truth(Scope *scope, const Condition *condition, const Condition *given);

#endif
