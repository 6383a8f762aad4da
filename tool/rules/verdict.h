// What `fix` may do about an error that nobody reads.
#ifndef CUFIX_RULES_VERDICT_H
#define CUFIX_RULES_VERDICT_H

#include "rules/rule.h"

Verdict verdict_for(const Site *site, const char *message);

#endif
