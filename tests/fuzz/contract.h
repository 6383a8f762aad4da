// What syntax/code.h says of any tokens, as assertions.
#ifndef CUFIX_TESTS_CONTRACT_H
#define CUFIX_TESTS_CONTRACT_H

#include "syntax/code.h"

// Aborts unless the brackets pair and, if the code is parsed, each statement lies in its body and
// leads on within it.
void check_code(const Code *code);

#endif
