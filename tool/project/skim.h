// What the byte searches of this folder share.
#ifndef CUFIX_PROJECT_SKIM_H
#define CUFIX_PROJECT_SKIM_H

#include "base/text.h"

// The text with its lines joined as the lexer joins them.
Text as_lexed(Arena *arena, Text text);

// If the `#` at `at` starts the named directive, the offset of what follows its keyword; else 0.
size_t after_directive(Text text, size_t at, const char *keyword);

#endif
