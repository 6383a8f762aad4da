// Searches in runs of bytes.
#include "base/text.h"

#include "base/bytes.h"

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

Text text_without_splices(Arena *arena, Text text) {
    char *joined = NULL;
    size_t length = 0;
    size_t copied = 0;
    for (size_t at = find_byte(text, 0, '\\'); at < text.length;
         at = find_byte(text, at + 1, '\\')) {
        size_t splice = splice_length(text, at);
        if (!splice) continue;
        if (!joined) joined = arena_alloc(arena, text.length + 1);
        memcpy(joined + length, text.bytes + copied, at - copied);
        length += at - copied;
        copied = at + splice;
    }
    if (!joined) return text;
    memcpy(joined + length, text.bytes + copied, text.length - copied);
    return (Text){joined, length + text.length - copied};
}

// FNV-1a
uint64_t text_hash(Text text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001b3U;
    return hash;
}
