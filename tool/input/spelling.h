// Help with a misspelt word.
#ifndef CUFIX_INPUT_SPELLING_H
#define CUFIX_INPUT_SPELLING_H

#include "base/array.h"

// The position of the word among the valid ones, or their count.
size_t spelling_find(const Strings *valid, const char *word);

// The valid word that the fewest changes of a letter lead to.
const char *spelling_nearest(const Strings *valid, const char *word);

// "unknown WHAT 'word'; did you mean 'nearest'? (valid: a, b, c)"
const char *spelling_complaint(Arena *arena, const char *what, const Strings *valid,
                               const char *word);

// The words of a list like "exit warn throw".
Strings spelling_words(Arena *arena, const char *list);

#endif
