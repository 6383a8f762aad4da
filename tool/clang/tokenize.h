// libclang's tokens of a whole file, whatever its #if arms and whether or not it compiles.
#ifndef CUFIX_CLANG_TOKENIZE_H
#define CUFIX_CLANG_TOKENIZE_H

#include "model/source.h"
#include "model/token.h"
#include "clang/tokenizer.h"

// Fills `tokens`, comments included; they point into the source's text. A comment that never ends
// is the last token. Returns NULL, or the cause of the failure.
// `tokenizer` may be NULL, for a single file.
const char *tokenize(Tokenizer *tokenizer, Arena *arena, const Source *source, Tokens *tokens);

#endif
