// Steps and searches through a text by byte offsets.
#ifndef CUFIX_BASE_BYTES_H
#define CUFIX_BASE_BYTES_H

#include "base/text.h"

// The byte at an offset, or NUL outside the text.
static inline char byte_at(Text text, size_t at) {
    return (char)(at < text.length ? text.bytes[at] : '\0');
}

static inline size_t skip_blanks(Text text, size_t at) {
    while (byte_at(text, at) == ' ' || byte_at(text, at) == '\t') at++;
    return at;
}

// Form feeds and vertical tabs too, as the preprocessor has it.
static inline size_t skip_line_spaces(Text text, size_t at) {
    while (is_space_byte(byte_at(text, at)) && !strchr("\n\r", text.bytes[at])) at++;
    return at;
}

static inline size_t skip_spaces(Text text, size_t at) {
    while (is_space_byte(byte_at(text, at))) at++;
    return at;
}

static inline size_t skip_name(Text text, size_t at) {
    while (is_name_byte(byte_at(text, at))) at++;
    return at;
}

static inline size_t back_over_spaces(Text text, size_t at) {
    while (at && is_space_byte(text.bytes[at - 1])) at--;
    return at;
}

// The length of the backslash-newline at `at`, or 0.
static inline size_t splice_length(Text text, size_t at) {
    if (byte_at(text, at) != '\\') return 0;
    size_t line_end = skip_line_spaces(text, at + 1);
    size_t end = line_end + (byte_at(text, line_end) == '\r');
    end += byte_at(text, end) == '\n';
    return end > line_end ? end - at : 0;
}

// A backslash-newline can stand anywhere, even inside a name. Copies the text only if it has one.
Text text_without_splices(Arena *arena, Text text);

// The length of the UTF-8 sequence of several bytes that starts here, or 0.
static inline size_t utf8_length(Text text, size_t at) {
    unsigned char lead = (unsigned char)byte_at(text, at);
    size_t trails = (size_t)(lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
    for (size_t i = 1; i <= trails; i++)
        if (((unsigned char)byte_at(text, at + i) & 0xC0U) != 0x80U) return 0;
    return trails ? trails + 1 : 0;
}

// These give the offset of the next match, or the text's length.

static inline size_t find_byte(Text text, size_t at, char byte) {
    const char *found = at < text.length ? memchr(text.bytes + at, byte, text.length - at) : NULL;
    return found ? (size_t)(found - text.bytes) : text.length;
}

static inline size_t find_bytes(Text text, size_t at, const char *bytes) {
    const char *found =
        at < text.length ? memmem(text.bytes + at, text.length - at, bytes, strlen(bytes)) : NULL;
    return found ? (size_t)(found - text.bytes) : text.length;
}

// The offset after the comment that starts here; the same offset if none does.
static inline size_t skip_comment(Text text, size_t at) {
    if (byte_at(text, at) != '/') return at;
    if (byte_at(text, at + 1) == '*') return find_bytes(text, at + 2, "*/") + 2;
    if (byte_at(text, at + 1) != '/') return at;
    while (at < text.length && text.bytes[at] != '\n' && text.bytes[at] != '\r') at++;
    return at;
}

#endif
