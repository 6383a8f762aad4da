// Random CUDA programs from a seed, and the many ways in which one can be saved.
#ifndef CUFIX_TESTS_PROGRAM_H
#define CUFIX_TESTS_PROGRAM_H

#include "base/array.h"
#include "base/text.h"

// The words of a program that compiles. The word "\n" ends a directive.
Strings program_make(Arena *arena, uint64_t seed, int function_count);

enum {
    STYLE_SPACING = 1U << 0U, // tabs, form feeds, line breaks or nothing between words
    STYLE_COMMENTS = 1U << 1U,
    STYLE_CRLF = 1U << 2U, // with STYLE_CR, all three line ends are mixed
    STYLE_CR = 1U << 3U,
    STYLE_ENCODINGS = 1U << 4U, // a byte-order mark; Latin-1 and Shift-JIS in strings and comments
    STYLE_SPLICES = 1U << 5U,   // inside names
};

typedef struct {
    Text text;
    Array(size_t) starts; // of each word
} Saved;

Saved program_save(Arena *arena, const Strings *words, unsigned style, uint64_t seed);

#endif
