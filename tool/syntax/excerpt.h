// Where some tokens of a view stand, so that they can be read again without the rest of the file.
#ifndef CUFIX_SYNTAX_EXCERPT_H
#define CUFIX_SYNTAX_EXCERPT_H

#include "syntax/token.h"

typedef Array(struct Stretch) Excerpt;

Excerpt excerpt_of(Arena *arena, const Token *tokens, Range range);

// The tokens again, their brackets not yet paired. `text` is the file's, as `lex_part` takes it.
Tokens excerpt_read(Arena *arena, SymbolTable *table, const Excerpt *excerpt, Text text);

#endif
