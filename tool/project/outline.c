// Byte searches for includes, definitions and any trace of CUDA.
#include "project/outline.h"

#include "base/bytes.h"
#include "project/trace.h"

typedef Array(uint64_t) Hashes;

// Blanks and block comments, as they may stand between the words of a directive.
static size_t skip_gap(Text text, size_t at) {
    for (;;) {
        while (at < text.length && text.bytes[at] && strchr(" \t\f\v", text.bytes[at])) at++;
        if (byte_at(text, at) != '/' || byte_at(text, at + 1) != '*') return at;
        size_t close = find_bytes(text, at + 2, "*/");
        at = close < text.length ? close + 2 : close;
    }
}

// If the `#` at `at` starts the named directive, the offset of what follows its keyword; else 0.
static size_t after_directive(Text text, size_t at, const char *keyword) {
    size_t word = skip_gap(text, at + 1);
    if (!text_starts_with(text_slice(text, word, text.length), keyword)) return 0;
    while (at && (text.bytes[at - 1] == ' ' || text.bytes[at - 1] == '\t')) at--;
    if (text_ends_with(text_slice(text, 0, at), "//")) return 0;
    return skip_gap(text, skip_name(text, word));
}

// The text without its backslash-newlines, which can stand inside a name.
static Text join_lines(Arena *arena, Text text) {
    char *joined = NULL;
    size_t length = 0;
    size_t copied = 0;
    for (size_t at = find_byte(text, 1, '\\'); at < text.length;
         at = find_byte(text, at + 1, '\\')) {
        size_t end = skip_blanks(text, at + 1);
        size_t line_end = end;
        end += end < text.length && text.bytes[end] == '\r';
        end += end < text.length && text.bytes[end] == '\n';
        if (end == line_end) continue;
        if (!joined) joined = arena_alloc(arena, text.length + 1);
        memcpy(joined + length, text.bytes + copied, at - copied);
        length += at - copied;
        copied = end;
    }
    if (!joined) return text;
    memcpy(joined + length, text.bytes + copied, text.length - copied);
    return (Text){joined, length + text.length - copied};
}

IncludeNames outline_includes(Arena *arena, Text text) {
    Arena scratch = {0};
    text = join_lines(&scratch, text);
    IncludeNames names = {0};
    for (size_t at = find_byte(text, 0, '#'); at < text.length; at = find_byte(text, at + 1, '#')) {
        size_t open = after_directive(text, at, "include");
        if (!open || open == text.length || (text.bytes[open] != '"' && text.bytes[open] != '<'))
            continue;
        size_t close = open + 1;
        while (close < text.length && !strchr("\">\r\n", text.bytes[close])) close++;
        char *name = arena_copy(arena, text.bytes + open + 1, close - open - 1);
        for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
        if (*name) array_push(arena, &names, (IncludeName){name, text.bytes[open] == '<'});
        at = close - 1;
    }
    arena_free(&scratch);
    return names;
}

bool outline_spells(Text text, Text name) {
    Arena scratch = {0};
    text = join_lines(&scratch, text);
    bool found = memmem(text.bytes, text.length, name.bytes, name.length);
    arena_free(&scratch);
    return found;
}

static uint64_t salted(NameKind kind, uint64_t hash) {
    return (hash + kind) * 0x9E3779B97F4A7C15U;
}

typedef struct {
    Arena scratch;
    Text text;
    Hashes hashes;
    Outline outline;
} Search;

static void note(Search *search, NameKind kind, Text name) {
    array_push(&search->scratch, &search->hashes, salted(kind, text_hash(name)));
}

// The offset after the comment that starts here; the same offset if none does.
static size_t skip_comment(Text text, size_t at) {
    if (byte_at(text, at) != '/') return at;
    if (byte_at(text, at + 1) == '*') return find_bytes(text, at + 2, "*/") + 2;
    if (byte_at(text, at + 1) != '/') return at;
    while (at < text.length && text.bytes[at] != '\n' && text.bytes[at] != '\r') at++;
    return at;
}

// The offset after the parenthesis that closes the one at `open`; 0 if a `;` comes first.
static size_t parameters_end(Text text, size_t open) {
    int depth = 0;
    for (size_t at = open; at < text.length;) {
        size_t next = skip_comment(text, at);
        char byte = text.bytes[at];
        if (byte == ';') return 0;
        depth += (byte == '(') - (byte == ')');
        at = next > at ? next : at + 1;
        if (depth == 0) return at;
    }
    return text.length;
}

// A qualifier, an initializer list, a directive, an attribute or a trailing result type.
static bool starts_specifier(Text text, size_t at) {
    char byte = text.bytes[at];
    return is_name_byte(byte) || strchr(":#&[", byte) ||
           (byte == '-' && byte_at(text, at + 1) == '>');
}

// The first byte that matters after the parameters that open here: `{` stands for anything that a
// body may follow, and `)` for what shows them to be arguments.
static char after_parameters(Text text, size_t open) {
    enum { REACH = 4096 };
    if (text.length - open > REACH) text.length = open + REACH;
    bool has_word = false;
    for (size_t at = parameters_end(text, open); at < text.length;) {
        char byte = text.bytes[at];
        size_t next = byte == '(' && has_word ? parameters_end(text, at) : skip_comment(text, at);
        if (!at || !next) return ')';
        if (next == at && !is_space_byte(byte)) {
            if (byte == '{') return '{';
            if (byte == ';' || byte == '=') return ';';
            has_word |= starts_specifier(text, at);
            if (!has_word || byte == ')') return ')';
        }
        at = next > at ? next : at + 1;
    }
    return '{';
}

// Where a comment starts on the line that leads to `end`, within a bounded reach; else `end`.
static size_t comment_before(Text text, size_t end) {
    size_t found = end;
    for (size_t at = end; at > 1 && end - at < 256; at--) {
        char byte = text.bytes[at - 1];
        if (byte == '\n' || byte == '\r') break;
        if (text.bytes[at - 2] == '/' && (byte == '/' || byte == '*')) found = at - 2;
    }
    return found;
}

// Notes the name that ends at `end`, before the parenthesis at `open`, unless it is plainly being
// called.
static void note_function(Search *search, size_t end, size_t open) {
    Text text = search->text;
    Text name = name_before(text, end);
    size_t begin = (size_t)(name.bytes - text.bytes);
    size_t before = back_over_spaces(text, begin);
    if (!name.length || !before) return;
    // A comment line may end in any byte, so only a mark on the same line counts.
    Text gap = {text.bytes + before, begin - before};
    bool same_line = find_byte(gap, 0, '\n') == gap.length && find_byte(gap, 0, '\r') == gap.length;
    if ((strchr(same_line ? ";{}=(,.!+-|?[" : ";{", text.bytes[before - 1]) &&
         (same_line || comment_before(text, before) == before)) ||
        text_among(name, "if for while switch sizeof return") ||
        (same_line && text_among(name_before(text, begin), "return else define")))
        return;
    char after = after_parameters(text, open);
    if (after != ')') note(search, NAME_DECLARED, name);
    if (after == '{') note(search, NAME_DEFINED, name);
    search->outline.has_main |= after == '{' && text_is(name, "main");
}

// Notes the macro whose name starts here, and returns the end of its definition.
static size_t note_macro(Search *search, size_t name) {
    Text text = search->text;
    size_t end = skip_name(text, name);
    note(search, NAME_MACRO, text_slice(text, name, end));
    search->outline.has_lowercase_macro |= byte_at(text, name) >= 'a';
    while (end < text.length && text.bytes[end] != '\n' && text.bytes[end] != '\r') {
        size_t next = skip_comment(text, end);
        end = next > end ? next : end + 1;
    }
    if (end > text.length) end = text.length;
    if (search->outline.mentions_cuda)
        search->outline.lends_status |= trace_of_cuda(text_slice(text, name, end));
    return end;
}

// Every name from a `typedef` or `using` to its `;`.
static void note_aliases(Search *search, const char *keyword) {
    Text text = search->text;
    for (size_t at = find_bytes(text, 0, keyword); at < text.length;
         at = find_bytes(text, at, keyword))
        while (at < text.length && text.bytes[at] != ';' && text.bytes[at] != '{') {
            size_t end = skip_name(text, at);
            if (end > at) note(search, NAME_DECLARED, text_slice(text, at, end));
            at = end > at ? end : at + 1;
        }
}

static uint32_t bit_of(const Outline *outline, uint64_t hash, unsigned which) {
    return (uint32_t)(hash >> (40 - (which * 12))) % outline->bit_count;
}

Outline outline_make(Arena *arena, Text text) {
    Search search = {0};
    text = search.text = join_lines(&search.scratch, text);
    search.outline.mentions_cuda = trace_of_cuda(text);
    search.outline.lends_status = search.outline.mentions_cuda && trace_of_status_name(text);
    search.outline.mentions_last_error =
        search.outline.mentions_cuda && text_contains(text, "LastError");
    search.outline.loads_driver = search.outline.mentions_cuda && trace_of_driver_loader(text);
    for (size_t at = find_byte(text, 0, '('); at < text.length; at = find_byte(text, at + 1, '(')) {
        note_function(&search, at, at);
        size_t end = back_over_spaces(text, at); // a comment may follow the name
        if (end && (text.bytes[end - 1] == '/' || end < at) && comment_before(text, end) < end)
            note_function(&search, comment_before(text, end), at);
    }
    for (size_t at = find_byte(text, 0, '#'), end = 0; at < text.length;
         at = find_byte(text, at + 1, '#')) {
        size_t name = after_directive(text, at, "define");
        if (name && name < end)
            note(&search, NAME_MACRO, text_slice(text, name, skip_name(text, name)));
        if (name && name >= end) end = note_macro(&search, name);
    }
    note_aliases(&search, "typedef");
    note_aliases(&search, "using");

    Outline outline = search.outline;
    outline.bit_count = (uint32_t)(search.hashes.count + 4) * 32;
    outline.bits = arena_alloc(arena, outline.bit_count / 8);
    array_each (hash, &search.hashes)
        for (unsigned which = 0; which < 4; which++) {
            uint32_t bit = bit_of(&outline, *hash, which);
            outline.bits[bit / 8] |= (uint8_t)(1U << (bit % 8));
        }
    arena_free(&search.scratch);
    return outline;
}

bool outline_may_have(const Outline *outline, NameKind kind, uint64_t hash) {
    for (unsigned which = 0; which < 4; which++) {
        uint32_t bit = bit_of(outline, salted(kind, hash), which);
        if (!(outline->bits[bit / 8] & (1U << (bit % 8)))) return false;
    }
    return true;
}
