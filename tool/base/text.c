// Searches in runs of bytes.
#include "base/text.h"

#define TEN_TRUE true, true, true, true, true, true, true, true, true, true
#define LETTERS_TRUE TEN_TRUE, TEN_TRUE, true, true, true, true, true, true
const bool ASCII_NAME_BYTES[UINT8_MAX + 1] = {
    ['$'] = true, ['0'] = TEN_TRUE, ['A'] = LETTERS_TRUE, ['_'] = true, ['a'] = LETTERS_TRUE};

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

static uint64_t mixed(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
    return sum ^ (sum >> 32U);
}

uint64_t text_checksum(Text text) {
    uint64_t sum = mixed(0, text.length);
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= text.length; at += sizeof word) {
        memcpy(&word, text.bytes + at, sizeof word);
        sum = mixed(sum, word);
    }

    for (word = 0; at < text.length; at++) word = (word << 8U) | (unsigned char)text.bytes[at];
    return mixed(sum, word);
}
