// What stands in for the toolkit and the system in a self-contained parse.
#ifndef CUFIX_API_PRELUDE_H
#define CUFIX_API_PRELUDE_H

#include "base/text.h"

// C++ that declares the status types, the types that signatures most often use, and these
// functions, each of which is in the table or is one that the prelude has.
const char *prelude_for(Arena *arena, const Texts *names);

// Whether the name is that of a common function of the C or C++ library, which the prelude stands
// in for.
bool prelude_has_function(Text name);

#endif
