// Help with a misspelt word.
#include "input/spelling.h"

#include "base/text.h"

#include <ctype.h>

enum { LONGEST_WORD = 64 };

size_t spelling_find(const Strings *valid, const char *word) {
    size_t index = 0;
    while (index < valid->count && strcmp(valid->items[index], word) != 0) index++;
    return index;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Levenshtein's distance, a row at a time.
static size_t distance(const char *valid, const char *word) {
    size_t length = strnlen(word, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *valid; valid++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (*valid != tolower((unsigned char)word[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *spelling_nearest(const Strings *valid, const char *word) {
    const char *nearest = "";
    size_t least = SIZE_MAX;
    array_each (candidate, valid) {
        size_t changes = distance(*candidate, word);
        if (changes < least) {
            least = changes;
            nearest = *candidate;
        }
    }
    return nearest;
}

const char *spelling_complaint(Arena *arena, const char *what, const Strings *valid,
                               const char *word) {
    const char *list = "";
    array_each (each, valid) list = arena_printf(arena, "%s%s%s", list, *list ? ", " : "", *each);
    return arena_printf(arena, "unknown %s '%s'; did you mean '%s'? (valid: %s)", what, word,
                        spelling_nearest(valid, word), list);
}

Strings spelling_words(Arena *arena, const char *list) {
    Strings words = {0};
    while (*list) {
        size_t length = strcspn(list, " ");
        array_push(arena, &words, arena_copy(arena, list, length));
        list += length + strspn(list + length, " ");
    }
    return words;
}
