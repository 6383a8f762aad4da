// The one preprocessor for the project's own macros: arguments, `#`, `##` and variadics.
#ifndef CUFIX_MACROS_EXPAND_H
#define CUFIX_MACROS_EXPAND_H

#include "macros/choice.h"
#include "macros/span.h"

// At either bound a replacement is cut short, the remaining macros stay as they are, and `limit`
// says so.
enum { EXPANSION_TOKEN_LIMIT = 500000, EXPANSION_DEPTH_LIMIT = 256 };

typedef struct {
    Tokens run; // as code_parse takes it
    Spans spans;
    const Token *limit; // the use at which a bound was reached, or NULL
} Expanded;

// `alone` is the macro whose body the tokens are, if that is read without a use; else NULL.
Expanded expand(Arena *arena, Chooser *chooser, const Token *tokens, size_t count,
                const Macro *alone);

#endif
