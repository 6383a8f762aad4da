// Where libclang keeps a text that a tokenizer holds.
#ifndef CUFIX_CLANG_BUFFER_H
#define CUFIX_CLANG_BUFFER_H

#include "clang/tokenizer.h"
#include "clang/translation.h"

typedef struct {
    CXTranslationUnit unit;
    CXFile file;    // NULL if the text is not held
    unsigned start; // the offset of the text in the file
} Buffer;

// It lasts until the next load.
Buffer tokenizer_buffer(const Tokenizer *tokenizer, Text text);

#endif
