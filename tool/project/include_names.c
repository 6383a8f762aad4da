// Looks at each `#`, and at the comments before it.
#include "project/include_names.h"

#include "base/bytes.h"
#include "project/skim.h"

// No later than the first token that is neither a comment nor in a directive.
static size_t start_of_code(Text text) {
    size_t at = text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    for (;;) {
        at = skip_spaces(text, at);
        size_t end = skip_comment(text, at);
        if (end == at && byte_at(text, at) != '#') return at;
        if (end == at) {
            while (end < text.length && text.bytes[end] != '\n' && text.bytes[end] != '\r') end++;
            Text line = text_slice(text, at, end);
            size_t open = find_bytes_by(line, 0, "/*", 1);
            if (open < line.length && find_bytes_by(line, open + 2, "*/", 0) + 2 != line.length)
                return at;
        }
        at = end;
    }
}

// What stands before the byte, without the blanks at its end.
static Text text_before(Text text, size_t at) {
    while (at && strchr(" \t\f\v", text.bytes[at - 1])) at--;
    return text_slice(text, 0, at);
}

static bool opens_line(Text text, size_t at) {
    Text before = text_before(text, at);
    return !before.length || text_ends_with(before, "\n") || text_ends_with(before, "\r") ||
           text_is(before, "\xEF\xBB\xBF");
}

// Whether the byte is in a block comment that opens its line. The search goes on from *known, which
// starts as 0. After a raw string nothing is certain, and `/*/` may as well end a comment.
static bool is_commented_out(Text text, size_t at, size_t *known) {
    while (*known < at) {
        size_t open = find_bytes_by(text_slice(text, 0, at), *known, "/*", 1);
        if (find_bytes_by(text_slice(text, 0, open), *known, "R\"", 1) < open)
            *known = SIZE_MAX;
        else if (open == at)
            *known = at;
        else if (opens_line(text, open) && text.bytes[open + 2] != '/')
            *known = skip_comment(text, open);
        else
            *known = open + 2;
    }
    return *known > at && *known != SIZE_MAX;
}

IncludeNames include_names_of(Arena *arena, Text text) {
    Arena scratch = {0};
    text = as_lexed(&scratch, text);
    IncludeNames names = {0};
    size_t code = start_of_code(text);
    size_t known = 0;
    for (size_t at = find_byte(text, 0, '#'); at < text.length; at = find_byte(text, at + 1, '#')) {
        size_t open = after_directive(text, at, "include");
        if (!open || open == text.length || (text.bytes[open] != '"' && text.bytes[open] != '<'))
            continue;
        bool is_directive = opens_line(text, at) || text_ends_with(text_before(text, at), "*/");
        if (!is_directive || is_commented_out(text, at, &known)) continue;
        size_t close = open + 1;
        while (close < text.length && !strchr("\">\r\n", text.bytes[close])) close++;
        char *name = arena_copy(arena, text.bytes + open + 1, close - open - 1);
        for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
        if (*name)
            array_push(arena, &names, (IncludeName){name, text.bytes[open] == '<', at > code});
        at = close - 1;
    }
    arena_free(&scratch);
    return names;
}
