// Lines and directives, without tokens.
#include "project/skim.h"

#include "base/bytes.h"
#include "base/shift_jis.h"

// Blanks and block comments, as they may stand between the words of a directive.
static size_t skip_gap(Text text, size_t at) {
    enum { REACH = 1024 }; // or a text of `#/*` alone would take quadratic time
    if (at + REACH < text.length) text.length = at + REACH;
    for (;;) {
        while (at < text.length && text.bytes[at] && strchr(" \t\f\v", text.bytes[at])) at++;
        if (byte_at(text, at) != '/' || byte_at(text, at + 1) != '*') return at;
        size_t close = find_bytes(text, at + 2, "*/");
        at = close < text.length ? close + 2 : close;
    }
}

size_t after_directive(Text text, size_t at, const char *keyword) {
    size_t word = skip_gap(text, at + 1);
    if (!text_starts_with(text_slice(text, word, text.length), keyword)) return 0;
    while (at && (text.bytes[at - 1] == ' ' || text.bytes[at - 1] == '\t')) at--;
    if (text_ends_with(text_slice(text, 0, at), "//")) return 0;
    return skip_gap(text, skip_name(text, word));
}

Text as_lexed(Arena *arena, Text text) {
    return text_without_splices(arena, shift_jis_hide_backslashes(arena, text));
}
