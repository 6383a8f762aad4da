// Bytes to tokens, whatever the #if arms and whether or not the text compiles.
#ifndef CUFIX_SYNTAX_LEXER_H
#define CUFIX_SYNTAX_LEXER_H

#include "syntax/token.h"

// Comments are tokens too, and one that never ends is the last. Texts point into `text` or the
// arena.
Tokens lex(Arena *arena, SymbolTable *table, Text text);

// Appends the tokens from `begin` on, but for comments. The text must have been through
// shift_jis_hide_backslashes, which judges by the whole file.
void lex_part(Arena *arena, SymbolTable *table, Text text, uint32_t begin, Tokens *tokens);

#endif
