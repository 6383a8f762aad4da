// A run of bytes that belongs to someone else. It is never decoded and need not end in NUL.
#ifndef CUFIX_BASE_TEXT_H
#define CUFIX_BASE_TEXT_H

#include "base/array.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
} Text;
typedef Array(Text) Texts;

// For printf: "%.*s", TEXT_ARG(text)
#define TEXT_ARG(text) (int)(text).length, (text).bytes

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_slice(Text text, size_t begin, size_t end) {
    return (Text){text.bytes + begin, end - begin};
}

static inline bool text_equal(Text a, Text b) {
    return a.length == b.length && (!a.length || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && text_is(text_slice(text, 0, length), prefix);
}

static inline bool text_ends_with(Text text, const char *suffix) {
    size_t length = strlen(suffix);
    return text.length >= length &&
           text_is(text_slice(text, text.length - length, text.length), suffix);
}

static inline bool is_ascii_name_byte(char byte) {
    extern const bool ASCII_NAME_BYTES[UINT8_MAX + 1];
    return ASCII_NAME_BYTES[(unsigned char)byte];
}

// Whether the byte can be part of an identifier. Every byte outside ASCII can.
static inline bool is_name_byte(char byte) {
    return is_ascii_name_byte(byte) || (unsigned char)byte > 127;
}

static inline bool is_space_byte(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

bool text_contains(Text text, const char *part);

// Whether the text is one of the words of a list like "if else while".
bool text_among(Text text, const char *words);

// The first word of such a list, which then starts at the next.
Text text_take_word(const char **words);

// Whether the text is spelled as macros usually are: capitals, digits and underscores.
bool text_is_capitals(Text text);

// The same in every release, since reports show it.
uint64_t text_hash(Text text);

// A faster one, for use within a run.
uint64_t text_checksum(Text text);

#endif
