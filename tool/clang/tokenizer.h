// Holds the texts that libclang is to tokenize. Loading costs as much as tokenizing 20 KB, whether
// it is of one text or of several.
#ifndef CUFIX_CLANG_TOKENIZER_H
#define CUFIX_CLANG_TOKENIZER_H

#include "base/text.h"

typedef struct Tokenizer Tokenizer;

Tokenizer *tokenizer_open(Arena *arena);
void tokenizer_close(Tokenizer *tokenizer);

// Takes copies of the texts, in place of those that it held. None affects another's tokens.
void tokenizer_load(Tokenizer *tokenizer, const Texts *texts);
bool tokenizer_holds(const Tokenizer *tokenizer, Text text);

#endif
