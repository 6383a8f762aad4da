// A backslash does not keep GitHub from linking `@name` or `#12`, but a code span does.
#include "report/markup.h"

#include "base/bytes.h"
#include "report/characters.h"

#include <ctype.h>

// A backtick would end the span and a bar the cell, so they are shown as control characters are.
const char *markup_code(Arena *arena, Text text) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = text.length ? open_memstream(&bytes, &length) : NULL;
    if (!stream) return "";

    size_t printed = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (text.bytes[at] != '`' && text.bytes[at] != '|') continue;
        characters_print(stream, text_slice(text, printed, at));
        (void)fprintf(stream, "\\x%02x", (unsigned)text.bytes[at]);
        printed = at + 1;
    }
    characters_print(stream, text_slice(text, printed, text.length));

    (void)fclose(stream);
    const char *span = arena_printf(arena, "`%s`", bytes);
    free(bytes);
    return span;
}

// "The" and "program's", but not "cudaFree" or "a.cu"
static bool is_plain(Text word) {
    for (size_t i = 0; i < word.length; i++) {
        char byte = word.bytes[i];
        bool is_small = (byte >= 'a' && byte <= 'z') || isdigit((unsigned char)byte);
        bool is_initial = i == 0 && byte >= 'A' && byte <= 'Z';
        if (!is_small && !is_initial && byte != '\'' && byte != '-') return false;
    }
    return true;
}

// The end of the word that starts here. Spaces between backticks do not end it.
static size_t word_end(Text text, size_t begin) {
    size_t close = text.bytes[begin] == '`' ? find_byte(text, begin + 1, '`') : text.length;
    return find_byte(text, close < text.length ? close : begin, ' ');
}

static const char *marked_word(Arena *arena, Text word) {
    size_t end = word.length;
    while (end && strchr(".,:;", word.bytes[end - 1])) end--;
    Text core = text_slice(word, 0, end);
    Text punctuation = text_slice(word, end, word.length);

    // "(first" and "files)"
    size_t opens = text_starts_with(core, "(");
    size_t closes = text_ends_with(core, ")");
    if (is_plain(text_slice(core, opens, core.length - closes)))
        return arena_copy(arena, word.bytes, word.length);

    bool is_quoted = core.length > 2 && text_starts_with(core, "`") && text_ends_with(core, "`");
    if (is_quoted) core = text_slice(core, 1, core.length - 1);
    return arena_printf(arena, "%s%.*s", markup_code(arena, core), TEXT_ARG(punctuation));
}

const char *markup_prose(Arena *arena, const char *prose) {
    Text text = text_of(prose);
    const char *marked = "";
    for (size_t begin = 0; begin < text.length;) {
        size_t end = word_end(text, begin);
        marked = arena_printf(arena, "%s%s%s", marked, begin ? " " : "",
                              marked_word(arena, text_slice(text, begin, end)));
        begin = end + 1;
    }
    return marked;
}
