// What stands in for the toolkit and the system in a self-contained parse.
#ifndef CUFIX_API_PRELUDE_H
#define CUFIX_API_PRELUDE_H

#include "model/library.h"
#include "model/token.h"

// C++ that declares the status types, the types that signatures most often use, and each of CUDA's
// functions that the tokens name.
const char *prelude_for(Arena *arena, const Tokens *tokens);

// As api_status_type, for a type's name as clang prints it.
Library prelude_status_type(Text name);

#endif
