// Searches in runs of bytes.
#include "base/text.h"

bool text_contains(Text text, const char *part) {
    return text.length && memmem(text.bytes, text.length, part, strlen(part));
}

bool text_among(Text text, const char *words) {
    if (!text.length) return false;
    for (const char *word = words; (word = strchr(word, text.bytes[0])) && *word; word++)
        if ((word == words || word[-1] == ' ') && strcspn(word, " ") == text.length &&
            memcmp(word, text.bytes, text.length) == 0)
            return true;
    return false;
}

Text text_take_word(const char **words) {
    Text word = {*words, strcspn(*words, " ")};
    *words += word.length + strspn(*words + word.length, " ");
    return word;
}

bool text_is_capitals(Text text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] >= 'a' && text.bytes[i] <= 'z') return false;
    return text.length > 1;
}

// FNV-1a
uint64_t text_hash(Text text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001b3U;
    return hash;
}
