// Runs every rule over one file.
#ifndef CUFIX_RULES_RULES_H
#define CUFIX_RULES_RULES_H

#include "rules/site.h"

// The sites of the scope's file that no comment suppresses, sorted by position.
Sites rules_run(Scope *scope, Ast *ast);

#endif
