// Finds a launch, however it is spelled.
#ifndef CUFIX_RULES_LAUNCH_H
#define CUFIX_RULES_LAUNCH_H

#include "project/scope.h"

typedef struct {
    Range range; // from the kernel to the closing parenthesis; empty if there is no launch
    Range kernel;
    bool is_broken; // a `<<<` stands here, but no whole launch
} Launch;

// The launch whose configuration starts at the token: a `<<<`, or a macro that ends in `>>>`.
Launch launch_at(Scope *scope, const Code *code, int token);

#endif
