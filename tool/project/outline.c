// Byte searches for includes, definitions and any trace of CUDA.
#include "project/outline.h"

typedef Array(uint64_t) Hashes;

static size_t skip_blanks(Text text, size_t at) {
    while (at < text.length && (text.bytes[at] == ' ' || text.bytes[at] == '\t')) at++;
    return at;
}

static size_t skip_name(Text text, size_t at) {
    while (at < text.length && is_name_byte(text.bytes[at])) at++;
    return at;
}

static size_t back_over_spaces(Text text, size_t at) {
    while (at && is_space_byte(text.bytes[at - 1])) at--;
    return at;
}

// The offset of the next such byte, or the text's length.
static size_t find_byte(Text text, size_t at, char byte) {
    const char *found = at < text.length ? memchr(text.bytes + at, byte, text.length - at) : NULL;
    return found ? (size_t)(found - text.bytes) : text.length;
}

// If the `#` at `at` starts the named directive, the offset of what follows its keyword; else 0.
static size_t after_directive(Text text, size_t at, const char *keyword) {
    size_t word = skip_blanks(text, at + 1);
    if (!text_starts_with(text_slice(text, word, text.length), keyword)) return 0;
    while (at && (text.bytes[at - 1] == ' ' || text.bytes[at - 1] == '\t')) at--;
    if (text_ends_with(text_slice(text, 0, at), "//")) return 0;
    size_t rest = skip_blanks(text, skip_name(text, word));
    const char *close = text_starts_with(text_slice(text, rest, text.length), "/*")
                            ? memmem(text.bytes + rest, text.length - rest, "*/", 2)
                            : NULL;
    return close ? skip_blanks(text, (size_t)(close - text.bytes) + 2) : rest;
}

IncludeNames outline_includes(Arena *arena, Text text) {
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
    return names;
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

static bool starts_library_name(Text rest) {
    static const char *const prefixes[] = {"cuda",   "cub",      "cudnn",    "cufft",  "cufix",
                                           "curand", "cusolver", "cusparse", "cutlass"};
    if (rest.length > 2 && rest.bytes[2] >= 'A' && rest.bytes[2] <= 'Z') return true;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(rest, prefixes[i])) return true;
    return false;
}

static bool mentions_cuda(Text text) {
    for (size_t at = find_byte(text, 1, 'u'); at < text.length; at = find_byte(text, at + 1, 'u'))
        if (text.bytes[at - 1] == 'c' && starts_library_name(text_slice(text, at - 1, text.length)))
            return true;
    for (size_t at = find_byte(text, 1, '<'); at < text.length; at = find_byte(text, at + 1, '<')) {
        size_t next = at + 1;
        while (next < text.length && is_space_byte(text.bytes[next])) next++;
        if (next < text.length && text.bytes[next] == '<' &&
            text_ends_with(text_slice(text, 0, back_over_spaces(text, at)), "<"))
            return true;
    }
    return text_contains(text, "nccl") || text_contains(text, "nvrtc") ||
           text_contains(text, "CUresult");
}

static uint64_t salted(NameKind kind, uint64_t hash) {
    return (hash + kind) * 0x9E3779B97F4A7C15U;
}

// Notes the name that ends before `at`, unless what precedes it shows that nothing is declared.
static Text note_declared(Arena *arena, Hashes *hashes, Text text, size_t at) {
    size_t end = back_over_spaces(text, at);
    size_t begin = end;
    while (begin && is_name_byte(text.bytes[begin - 1])) begin--;
    size_t before = back_over_spaces(text, begin);
    // A comment line may end in any byte, so only a mark on the same line counts.
    bool same_line = !memchr(text.bytes + before, '\n', begin - before);
    if (begin == end || !before ||
        strchr(same_line ? ";{}=(,.!+-|?[" : ";{", text.bytes[before - 1]))
        return (Text){0};
    Text name = text_slice(text, begin, end);
    array_push(arena, hashes, salted(NAME_DECLARED, text_hash(name)));
    return name;
}

// Every name from a `typedef` or `using` to its `;`.
static void note_aliases(Arena *arena, Hashes *hashes, Text text, const char *keyword) {
    for (size_t at = 0; at < text.length;) {
        const char *found = memmem(text.bytes + at, text.length - at, keyword, strlen(keyword));
        if (!found) return;
        at = (size_t)(found - text.bytes);
        for (; at < text.length && text.bytes[at] != ';' && text.bytes[at] != '{'; at++) {
            size_t end = skip_name(text, at);
            if (end == at) continue;
            array_push(arena, hashes, salted(NAME_DECLARED, text_hash(text_slice(text, at, end))));
            at = end - 1;
        }
    }
}

static uint32_t bit_of(const Outline *outline, uint64_t hash, unsigned which) {
    return (uint32_t)(hash >> (40 - (which * 12))) % outline->bit_count;
}

Outline outline_make(Arena *arena, Text text) {
    Arena scratch = {0};
    text = join_lines(&scratch, text);
    Outline outline = {.mentions_cuda = mentions_cuda(text)};
    Hashes hashes = {0};
    for (size_t at = find_byte(text, 0, '('); at < text.length; at = find_byte(text, at + 1, '('))
        outline.has_main |= text_is(note_declared(&scratch, &hashes, text, at), "main");
    for (size_t at = find_byte(text, 0, '#'); at < text.length; at = find_byte(text, at + 1, '#')) {
        size_t name = after_directive(text, at, "define");
        if (name)
            array_push(
                &scratch, &hashes,
                salted(NAME_MACRO, text_hash(text_slice(text, name, skip_name(text, name)))));
    }
    note_aliases(&scratch, &hashes, text, "typedef");
    note_aliases(&scratch, &hashes, text, "using");

    outline.bit_count = (uint32_t)(hashes.count + 4) * 24;
    outline.bits = arena_alloc(arena, outline.bit_count / 8);
    array_each (hash, &hashes)
        for (unsigned which = 0; which < 4; which++) {
            uint32_t bit = bit_of(&outline, *hash, which);
            outline.bits[bit / 8] |= (uint8_t)(1U << (bit % 8));
        }
    arena_free(&scratch);
    return outline;
}

bool outline_may_have(const Outline *outline, NameKind kind, uint64_t hash) {
    for (unsigned which = 0; which < 4; which++) {
        uint32_t bit = bit_of(outline, salted(kind, hash), which);
        if (!(outline->bits[bit / 8] & (1U << (bit % 8)))) return false;
    }
    return true;
}
