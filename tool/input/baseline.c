// Reading and printing a baseline. No line depends on its neighbours and no two are equal, so a
// merge may reorder or repeat lines without changing what the file holds.
#include "input/baseline.h"

#include "base/bytes.h"
#include "input/spelling.h"
#include "rules/registry.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#define TITLE "# cufix baseline "
#define VERSION "1"
#define LEGEND "# From `cufix check --write-baseline`: file, rule, function, call, hashes, copy."
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    FIELD_PATH,
    FIELD_RULE,
    FIELD_FUNCTION,
    FIELD_SUBJECT,
    FIELD_HASH,
    FIELD_NEIGHBOUR,
    FIELD_COPY,
    FIELD_COUNT
};
enum { HASH_DIGITS = 16, NEIGHBOUR_DIGITS = 4 };

const BaselineEntries *baseline_find(const Baseline *baseline, const char *path) {
    const BaselineFile *file = map_get(&baseline->by_path, text_of(path));
    return file ? &file->entries : NULL;
}

BaselineEntries *baseline_entries(Arena *arena, Baseline *baseline, const char *path) {
    BaselineFile *file = map_entry(arena, &baseline->by_path, text_of(path), BaselineFile);
    if (!file->path) {
        file->path = arena_printf(arena, "%s", path);
        array_push(arena, &baseline->files, file);
    }
    return &file->entries;
}

// ---- Fields ----

// A field is one word of ASCII that cannot pass for a comment or a conflict marker: `a b.cu` is
// `a%20b.cu`, and an empty one is `-`.
static const char *encoded(Arena *arena, const char *value) {
    if (!*value) return "-";

    char *field = arena_alloc(arena, (strlen(value) * 3) + 1);
    for (char *end = field; *value; value++) {
        unsigned char byte = (unsigned char)*value;
        if (byte > ' ' && byte <= '~' && !strchr("%#<=>|", byte))
            *end++ = *value;
        else
            end += sprintf(end, "%%%02X", byte);
    }
    return field;
}

static bool is_hexadecimal(const char *digits, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isxdigit((unsigned char)digits[i])) return false;
    return true;
}

static const char *decoded(Arena *arena, const char *field) {
    if (strcmp(field, "-") == 0) return "";

    char *value = arena_alloc(arena, strlen(field) + 1);
    for (char *end = value; *field; end++) {
        bool is_escape = *field == '%' && is_hexadecimal(field + 1, 2);
        *end = *field;
        if (is_escape) *end = (char)strtol((char[]){field[1], field[2], '\0'}, NULL, 16);
        field += is_escape ? 3 : 1;
    }
    return value;
}

// ---- Reading ----

typedef struct {
    Arena *arena;
    Baseline *baseline;
    bool takes_conflicts;
    Map seen; // lines
} Reader;

static Strings fields_of(Arena *arena, Text line) {
    Strings fields = {0};
    for (size_t at = skip_spaces(line, 0); at < line.length; at = skip_spaces(line, at)) {
        size_t begin = at;
        while (at < line.length && !is_space_byte(line.bytes[at])) at++;
        array_push(arena, &fields, arena_copy(arena, line.bytes + begin, at - begin));
    }
    return fields;
}

static bool is_hash(const char *field, size_t digits) {
    return strlen(field) == digits && is_hexadecimal(field, digits);
}

static bool has_shape_of_entry(const Strings *fields) {
    if (fields->count != FIELD_COPY && fields->count != FIELD_COUNT) return false;

    const char *copy = fields->count == FIELD_COUNT ? fields->items[FIELD_COPY] : "";
    return is_hash(fields->items[FIELD_HASH], HASH_DIGITS) &&
           is_hash(fields->items[FIELD_NEIGHBOUR], NEIGHBOUR_DIGITS) &&
           !copy[strspn(copy, "0123456789")];
}

// entry: PATH RULE FUNCTION SUBJECT HASH NEIGHBOUR [COPY]
static const char *read_entry(Reader *reader, Text line) {
    Arena *arena = reader->arena;
    Strings fields = fields_of(arena, line);
    if (!has_shape_of_entry(&fields))
        return "this is no entry, which has a file, a rule, a function, a call and two hashes; "
               "mend the line or delete it";

    BaselineEntry entry = {.rule = rule_named(text_of(fields.items[FIELD_RULE])),
                           .hash = strtoull(fields.items[FIELD_HASH], NULL, 16),
                           .neighbour = (uint16_t)strtoul(fields.items[FIELD_NEIGHBOUR], NULL, 16),
                           .function = decoded(arena, fields.items[FIELD_FUNCTION]),
                           .subject = decoded(arena, fields.items[FIELD_SUBJECT])};
    if (entry.rule == RULE_COUNT) {
        Strings rules = rule_names(arena);
        return spelling_complaint(arena, "rule", &rules, fields.items[FIELD_RULE]);
    }

    BaselineEntries *entries =
        baseline_entries(arena, reader->baseline, decoded(arena, fields.items[FIELD_PATH]));
    array_push(arena, entries, entry);
    return NULL;
}

static bool is_conflict_marker(Text line) {
    return text_starts_with(line, "<<<<<<<") || text_starts_with(line, "|||||||") ||
           text_starts_with(line, "=======") || text_starts_with(line, ">>>>>>>");
}

static const char *read_line(Reader *reader, Text line) {
    if (text_starts_with(line, TITLE) && !text_is(line, TITLE VERSION))
        return "this cufix reads only version " VERSION " of the baseline format; update cufix";
    if (!line.length || line.bytes[0] == '#') return NULL;

    if (is_conflict_marker(line))
        return reader->takes_conflicts ? NULL
                                       : "a merge conflict is unresolved; keep the lines of both "
                                         "sides, or write it anew with --write-baseline";
    return map_add(reader->arena, &reader->seen, line) ? read_entry(reader, line) : NULL;
}

// Two branches that each add the file may conflict from its first line on.
static const char *fault_of_start(Text text) {
    if (!text.length) return "it is empty; write it with `cufix check --write-baseline`";
    if (memchr(text.bytes, '\0', text.length))
        return "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8";
    if (text_starts_with(text, TITLE) || (is_conflict_marker(text) && text_contains(text, TITLE)))
        return NULL;
    return "this is no baseline, which starts with the line `" TITLE VERSION "`";
}

static const char *read_text(Reader *reader, const char *name, Text text) {
    *reader->baseline = (Baseline){0};
    if (text_starts_with(text, BYTE_ORDER_MARK))
        text = text_slice(text, strlen(BYTE_ORDER_MARK), text.length);

    const char *fault = fault_of_start(text);
    if (fault) return arena_printf(reader->arena, "%s:1: %s", name, fault);

    for (size_t begin = 0, number = 1; begin < text.length; number++) {
        size_t end = find_byte(text, begin, '\n');
        Text line = text_slice(text, begin, end);
        line.length = back_over_spaces(line, line.length);

        fault = read_line(reader, line);
        if (fault) return arena_printf(reader->arena, "%s:%zu: %s", name, number, fault);
        begin = end + 1;
    }
    return NULL;
}

const char *baseline_parse(Arena *arena, const char *name, Text text, Baseline *baseline) {
    return read_text(&(Reader){.arena = arena, .baseline = baseline}, name, text);
}

const char *baseline_parse_unmerged(Arena *arena, const char *name, Text text, Baseline *baseline) {
    Reader reader = {.arena = arena, .baseline = baseline, .takes_conflicts = true};
    return read_text(&reader, name, text.length ? text : text_of(TITLE VERSION));
}

// ---- Printing ----

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_lines(Arena *arena, const BaselineFile *file, Strings *lines) {
    const char *path = encoded(arena, file->path);
    Map copies = {0};
    array_each (entry, &file->entries) {
        const char *line =
            arena_printf(arena, "%s %s %s %s %016" PRIx64 " %04x", path, rule_name(entry->rule),
                         encoded(arena, entry->function), encoded(arena, entry->subject),
                         entry->hash, (unsigned)entry->neighbour);
        size_t copy = ++*map_entry(arena, &copies, text_of(line), size_t);
        array_push(arena, lines, copy == 1 ? line : arena_printf(arena, "%s %zu", line, copy));
    }
}

// A blank line stands between files, since git sees a conflict in changes to neighbouring lines.
Text baseline_text(Arena *arena, const Baseline *baseline, const char *line_end) {
    Strings lines = {0};
    array_each (file, &baseline->files) add_lines(arena, *file, &lines);
    array_sort(&lines, compare_lines);

    const char *head = arena_printf(arena, TITLE VERSION "%s" LEGEND "%s", line_end, line_end);
    size_t room = strlen(head) + 1;
    array_each (line, &lines) room += strlen(*line) + (2 * strlen(line_end));

    char *text = arena_alloc(arena, room);
    char *end = stpcpy(text, head);
    const char *previous = "";
    array_each (line, &lines) {
        bool starts_file = strncmp(*line, previous, strcspn(*line, " ") + 1) != 0;
        if (starts_file) end = stpcpy(end, line_end);
        end = stpcpy(stpcpy(end, *line), line_end);
        previous = *line;
    }
    return (Text){text, (size_t)(end - text)};
}
