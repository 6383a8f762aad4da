// Showing bytes that may be anything.
#include "report/characters.h"

#include <wchar.h>

typedef struct {
    size_t length;
    uint32_t code;
    bool valid;
} Character;

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80;
}

static Character character_at(Text text, size_t offset) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text.bytes[offset];
    Character single = {1, lead, lead < 0x80};
    if (lead < 0xC0 || lead >= 0xF8) return single;
    size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (length > text.length - offset) return single;
    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text.bytes[offset + i])) return single;
        code = code << 6U | ((unsigned char)text.bytes[offset + i] & 0x3FU);
    }
    if (code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return single;
    return (Character){length, code, true};
}

size_t characters_count(Text text) {
    size_t count = 0;
    for (size_t at = 0; at < text.length; at += character_at(text, at).length) count++;
    return count;
}

size_t characters_align(Text text, size_t offset) {
    for (size_t back = 1; back <= 3 && back <= offset; back++)
        if (character_at(text, offset - back).length > back) return offset - back;
    return offset;
}

static bool is_harmless(Character character) {
    uint32_t code = character.code;
    return character.valid && code >= ' ' && (code < 0x7F || code > 0x9F) &&
           (code < 0x2028 || code > 0x202E) && (code < 0x2066 || code > 0x2069);
}

static size_t width_of(Character character) {
    int width = character.length == 1 ? 1 : wcwidth((wchar_t)character.code);
    return width < 0 ? 1 : (size_t)width;
}

size_t characters_print(FILE *stream, Text text) {
    size_t width = 0;
    size_t printed = 0;
    for (size_t at = 0; at < text.length;) {
        Character character = character_at(text, at);
        if (is_harmless(character)) {
            width += width_of(character);
            at += character.length;
            continue;
        }
        if (stream) (void)fwrite(text.bytes + printed, 1, at - printed, stream);
        if (stream && character.code == '\t')
            (void)fputs("    ", stream);
        else if (stream)
            (void)fprintf(stream, "\\x%02x", (unsigned char)text.bytes[at]);
        width += 4;
        printed = ++at;
    }
    if (stream && printed < text.length)
        (void)fwrite(text.bytes + printed, 1, text.length - printed, stream);
    return width;
}

const char *characters_as_utf8(Arena *arena, Text text) {
    char *result = arena_alloc(arena, text.length * 3 + 1);
    char *end = result;
    for (size_t at = 0; at < text.length;) {
        Character character = character_at(text, at);
        end = character.valid && character.code ? mempcpy(end, text.bytes + at, character.length)
                                                : stpcpy(end, "\xEF\xBF\xBD");
        at += character.length;
    }
    return result;
}
