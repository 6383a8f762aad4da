// Byte searches for definitions and any trace of CUDA.
#include "project/outline.h"

#include "base/bytes.h"
#include "base/shift_jis.h"
#include "project/include_names.h"
#include "project/skim.h"
#include "project/trace.h"

typedef Array(uint32_t) Hashes;

bool outline_is_wide_without_cuda(Text text) {
    if (!text_starts_with(text, "\xFF\xFE") && !text_starts_with(text, "\xFE\xFF")) return false;
    Arena scratch = {0};
    char *narrow = arena_alloc(&scratch, text.length);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i]) narrow[length++] = text.bytes[i];
    Text rest = {narrow, length};
    bool is_plain = !trace_of_cuda(rest) && !include_names_of(&scratch, rest).count;
    arena_free(&scratch);
    return is_plain;
}

bool outline_spells(Text text, Text name) {
    Arena scratch = {0};
    text = as_lexed(&scratch, text);
    bool found = memmem(text.bytes, text.length, name.bytes, name.length);
    arena_free(&scratch);
    return found;
}

// Never 0.
static uint32_t salted(NameKind kind, uint64_t hash) {
    return (uint32_t)(((hash + kind) * 0x9E3779B97F4A7C15U) >> 32U) | 1U;
}

typedef struct {
    Arena scratch;
    Text text;
    Hashes hashes;
} Search;

static void note(Search *search, NameKind kind, Text name) {
    array_push(&search->scratch, &search->hashes, salted(kind, text_hash(name)));
}

// The offset after the parenthesis that closes the one at `open`; 0 if a `;` comes first.
static size_t parameters_end(Text text, size_t open) {
    int depth = 0;
    for (size_t at = open; at < text.length;) {
        char byte = text.bytes[at];
        size_t next = byte == '/' ? skip_comment(text, at) : at;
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

// Whether the parameters are bare names, and the declaration that ends here is of one of them:
// `f(a, b) int a, b; {`.
static bool is_old_style(Text text, size_t open, size_t semicolon) {
    size_t end = back_over_spaces(text, semicolon);
    while (byte_at(text, end - 1) == ']' || byte_at(text, end - 1) == '[') end--;
    Text declared = name_before(text, end);
    bool is_among = false;
    size_t at = open;
    do {
        size_t name = skip_spaces(text, at + 1);
        is_among |=
            declared.length && text_equal(text_slice(text, name, skip_name(text, name)), declared);
        at = skip_spaces(text, skip_name(text, name));
    } while (byte_at(text, at) == ',');
    return is_among && byte_at(text, at) == ')';
}

static char ending_at(Text text, size_t open, size_t end) {
    return text.bytes[end] == ';' && is_old_style(text, open, end) ? '{' : ';';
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
            if (byte == ';' || byte == '=') return ending_at(text, open, at);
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

// What after_parameters says of the name before the parenthesis at `open`, or `)` if it is plainly
// being called.
static char after_function(Text text, Text name, size_t open) {
    size_t begin = (size_t)(name.bytes - text.bytes);
    size_t before = back_over_spaces(text, begin);
    if (!name.length || !before) return ')';
    // A comment line may end in any byte, so only a mark on the same line counts.
    Text gap = {text.bytes + before, begin - before};
    bool same_line = find_byte(gap, 0, '\n') == gap.length && find_byte(gap, 0, '\r') == gap.length;
    if ((strchr(same_line ? ";{}=(,.!+-|?[" : ";{", text.bytes[before - 1]) &&
         (same_line || comment_before(text, before) == before)) ||
        text_among(name, "if for while switch sizeof return") ||
        (same_line && text_among(name_before(text, begin), "return else define")))
        return ')';
    return after_parameters(text, open);
}

static void note_function(Search *search, size_t end, size_t open) {
    Text name = name_before(search->text, end);
    char after = after_function(search->text, name, open);
    if (after != ')') note(search, NAME_DECLARED, name);
    if (after == '{') note(search, NAME_DEFINED, name);
}

static bool has_main(Text text) {
    for (size_t at = find_bytes(text, 0, "main"); at < text.length;
         at = find_bytes(text, at + 1, "main")) {
        size_t open = skip_filler(text, at + strlen("main"));
        if (byte_at(text, open) == '(' && !is_name_byte(byte_at(text, at - 1)) &&
            after_function(text, text_slice(text, at, at + strlen("main")), open) == '{')
            return true;
    }
    return false;
}

static bool has_cuda_macro(Text text) {
    for (size_t at = find_byte(text, 0, '#'); at < text.length; at = find_byte(text, at + 1, '#')) {
        size_t name = after_directive(text, at, "define");
        if (!name) continue;
        for (at = name; at < text.length && text.bytes[at] != '\n' && text.bytes[at] != '\r';) {
            size_t next = skip_comment(text, at);
            at = next > at ? next : at + 1;
        }
        if (trace_of_cuda(text_slice(text, name, at < text.length ? at : text.length))) return true;
    }
    return false;
}

Traces outline_traces(Text text) {
    Arena scratch = {0};
    Text hidden = shift_jis_hide_backslashes(&scratch, text);
    Traces traces = {.has_false_backslash = hidden.bytes != text.bytes};
    text = text_without_splices(&scratch, hidden);
    traces.mentions_cuda = trace_of_cuda(text);
    traces.has_main = has_main(text);
    if (traces.mentions_cuda) {
        traces.has_cuda_code = trace_of_cuda_code(text);
        traces.lends_status = trace_of_status_name(text) || has_cuda_macro(text);
        traces.mentions_last_error = text_contains(text, "LastError");
        traces.loads_driver = trace_of_driver_loader(text);
    }
    arena_free(&scratch);
    return traces;
}

// Every name from the keyword of an alias to its `;`.
static void note_aliases(Search *search, const char *keyword, size_t rare) {
    Text text = search->text;
    for (size_t at = find_bytes_by(text, 0, keyword, rare); at < text.length;
         at = find_bytes_by(text, at, keyword, rare))
        while (at < text.length && text.bytes[at] != ';' && text.bytes[at] != '{') {
            size_t end = skip_name(text, at);
            if (end > at) note(search, NAME_DECLARED, text_slice(text, at, end));
            at = end > at ? end : at + 1;
        }
}

// Where the name stands in the table, or the free slot where it would.
static uint32_t *slot_of(const Outline *outline, uint32_t hash) {
    uint32_t at = hash / 2;
    while (outline->slots[at & outline->mask] && outline->slots[at & outline->mask] != hash) at++;
    return &outline->slots[at & outline->mask];
}

Outline outline_make(Arena *arena, Text text) {
    Search search = {0};
    text = search.text = as_lexed(&search.scratch, text);
    Outline outline = {0};
    for (size_t at = find_byte(text, 0, '('); at < text.length; at = find_byte(text, at + 1, '(')) {
        note_function(&search, at, at);
        size_t end = back_over_spaces(text, at); // a comment may follow the name
        if (end && (text.bytes[end - 1] == '/' || end < at) && comment_before(text, end) < end)
            note_function(&search, comment_before(text, end), at);
    }
    for (size_t at = find_byte(text, 0, '#'); at < text.length; at = find_byte(text, at + 1, '#')) {
        size_t name = after_directive(text, at, "define");
        if (!name) continue;
        note(&search, NAME_MACRO, text_slice(text, name, skip_name(text, name)));
        outline.has_lowercase_macro |= byte_at(text, name) >= 'a';
    }
    note_aliases(&search, "typedef", 1);
    note_aliases(&search, "using", 4);
    note_aliases(&search, "namespace", 5);

    outline.mask = 3;
    while (outline.mask < search.hashes.count + (search.hashes.count / 2))
        outline.mask = (outline.mask * 2) + 1;
    outline.slots = arena_new(arena, uint32_t, outline.mask + 1);
    array_each (hash, &search.hashes) *slot_of(&outline, *hash) = *hash;
    arena_free(&search.scratch);
    return outline;
}

bool outline_may_have(const Outline *outline, NameKind kind, uint64_t hash) {
    return *slot_of(outline, salted(kind, hash));
}
