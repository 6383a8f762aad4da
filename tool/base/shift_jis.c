// Tells the second byte of a character from a backslash.
#include "base/shift_jis.h"

#include "base/bytes.h"

static unsigned char code_at(Text text, size_t at) {
    return (unsigned char)byte_at(text, at);
}

static bool has_doubtful_backslash(Text text) {
    for (size_t at = find_byte(text, 1, '\\'); at < text.length; at = find_byte(text, at + 1, '\\'))
        if (code_at(text, at - 1) > 0x80) return true;
    return false;
}

static bool is_utf8(Text text) {
    for (size_t at = 0, step = 0; at < text.length; at += step) {
        step = code_at(text, at) < 0x80 ? 1 : utf8_length(text, at);
        if (!step) return false;
    }
    return true;
}

static bool is_lead(unsigned char code) {
    return (code > 0x80 && code < 0xA0) || code >= 0xE0;
}

// Every lead has its second byte, and some lead is no Latin-1 letter.
static bool is_shift_jis(Text text) {
    bool has_proof = false;
    for (size_t at = 0; at < text.length; at++) {
        if (!is_lead(code_at(text, at))) continue;
        has_proof |= code_at(text, at) < 0xA0;
        if (code_at(text, ++at) < 0x40) return false;
    }
    return has_proof && !is_utf8(text);
}

// Whether the backslash, taken for one, would leave a string open.
static bool spoils_its_line(Text text, size_t backslash) {
    enum { REACH = 256 };
    size_t begin = backslash;
    while (begin && backslash - begin < REACH && !strchr("\r\n", text.bytes[begin - 1])) begin--;
    bool in_string = false;
    size_t at = begin;
    for (; at < begin + REACH && !strchr("\r\n", byte_at(text, at)); at++) {
        if (!in_string && (text.bytes[at] == '\'' ||
                           (text.bytes[at] == '/' && strchr("/*", byte_at(text, at + 1)))))
            return false;
        if (text.bytes[at] == '"') in_string = !in_string;
        if (text.bytes[at] != '\\') continue;
        if (is_space_byte(byte_at(text, ++at))) return false; // the line goes on
    }
    return in_string && at < begin + REACH;
}

// What may be part of a UTF-8 sequence, or a Latin-1 letter, counts as a lead only if the whole
// text or its own line says so.
Text shift_jis_hide_backslashes(Arena *arena, Text text) {
    if (!has_doubtful_backslash(text)) return text;
    char *copy = NULL;
    bool is_japanese = is_shift_jis(text);
    for (size_t at = 0; at + 1 < text.length; at++) {
        unsigned char code = code_at(text, at);
        size_t sequence = is_japanese ? 0 : utf8_length(text, at);
        if (!sequence && !is_lead(code)) continue;
        if (sequence) at += sequence - 1;
        bool is_certain =
            !sequence && (code < 0xA0 || (is_japanese && byte_at(text, at + 2) != '"'));
        if (byte_at(text, at + 1) == '\\' && is_lead(code_at(text, at)) &&
            (is_certain || spoils_its_line(text, at + 1))) {
            if (!copy) text.bytes = copy = arena_copy(arena, text.bytes, text.length);
            copy[at + 1] = '_';
        }
        at += !sequence;
    }
    return text;
}
