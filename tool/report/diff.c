// A unified diff from insertions. As for git, only LF ends a line.
#include "report/diff.h"

#include "fix/apply.h"
#include "report/characters.h"
#include "report/console.h"

enum { CONTEXT = 3 };

// Old lines, counted from 0, and the whole lines that take their place.
typedef struct {
    size_t line, removed;
    Text added;
} Change;
typedef Array(Change) Changes;

typedef struct {
    Text text;
    Array(size_t) starts; // of each line, and last the end of the text
    size_t count;
} Lines;

static size_t line_length(Text text, size_t begin) {
    const char *end = memchr(text.bytes + begin, '\n', text.length - begin);
    return end ? (size_t)(end - text.bytes) + 1 - begin : text.length - begin;
}

static size_t count_lines(Text text) {
    size_t count = 0;
    for (size_t at = 0; at < text.length; at += line_length(text, at)) count++;
    return count;
}

static Lines split(Arena *arena, Text text) {
    Lines lines = {.text = text};
    for (size_t at = 0; at < text.length; at += line_length(text, at), lines.count++)
        array_push(arena, &lines.starts, at);
    array_push(arena, &lines.starts, text.length);
    return lines;
}

static Text between(const Lines *lines, size_t first, size_t end) {
    return text_slice(lines->text, lines->starts.items[first], lines->starts.items[end]);
}

// Where the old line survives whole among the new ones, it stays context.
static void add_change(Arena *arena, Changes *changes, size_t line, Text old, Text fixed) {
    for (size_t at = 0; old.length && at < fixed.length; at += line_length(fixed, at)) {
        size_t end = at + line_length(fixed, at);
        if (!text_equal(text_slice(fixed, at, end), old)) continue;
        if (at) array_push(arena, changes, (Change){line, 0, text_slice(fixed, 0, at)});
        if (end < fixed.length)
            array_push(arena, changes, (Change){line + 1, 0, text_slice(fixed, end, fixed.length)});
        return;
    }
    array_push(arena, changes, (Change){line, old.length > 0, fixed});
}

static Changes changes_from(Arena *arena, const Lines *lines, const Edits *edits) {
    // Text can follow a final line end; without one, it joins the last line.
    size_t last = lines->count - (lines->count && !text_ends_with(lines->text, "\n"));
    Changes changes = {0};
    for (size_t line = 0, next = 0; next < edits->count; line++) {
        Edits own = {0};
        for (; next < edits->count &&
               (line == last || edits->items[next].offset < lines->starts.items[line + 1]);
             next++) {
            Edit edit = edits->items[next];
            edit.offset -= (uint32_t)lines->starts.items[line];
            array_push(arena, &own, edit);
        }
        if (!own.count) continue;
        Text old = between(lines, line, line < lines->count ? line + 1 : line);
        add_change(arena, &changes, line, old, edits_apply(arena, old, &own));
    }
    return changes;
}

static void print_for_person(const Patch *patch, char sign, Text line) {
    if (text_ends_with(line, "\r")) line.length--;
    bool styled = patch->colour && sign != ' ';
    if (styled) (void)fputs(sign == '+' ? STYLE_GREEN : STYLE_RED, patch->stream);
    (void)fputc(sign, patch->stream);
    characters_print(patch->stream, line);
    if (styled) (void)fputs(STYLE_PLAIN, patch->stream);
}

static void print_lines(const Patch *patch, char sign, Text text) {
    for (size_t at = 0; at < text.length;) {
        Text line = {text.bytes + at, line_length(text, at)};
        at += line.length;
        bool is_ended = text_ends_with(line, "\n");
        line.length -= is_ended;
        if (patch->is_terminal) {
            print_for_person(patch, sign, line);
        } else {
            (void)fputc(sign, patch->stream);
            (void)fwrite(line.bytes, 1, line.length, patch->stream);
        }
        (void)fputs(is_ended ? "\n" : "\n\\ No newline at end of file\n", patch->stream);
    }
}

static size_t end_of(const Change *change) {
    return change->line + change->removed;
}

// Changes on neighbouring lines make one block of removals and one of additions.
static void print_hunk_body(const Patch *patch, const Lines *lines, const Change *change,
                            const Change *end, size_t line) {
    while (change < end) {
        const Change *block_end = change + 1;
        while (block_end < end && block_end->line == end_of(block_end - 1)) block_end++;
        print_lines(patch, ' ', between(lines, line, change->line));
        line = end_of(block_end - 1);
        print_lines(patch, '-', between(lines, change->line, line));
        for (; change < block_end; change++) print_lines(patch, '+', change->added);
    }
}

// `growth` is the number of lines that earlier hunks added; the new number is returned.
static size_t print_hunk(const Patch *patch, const Lines *lines, const Change *first,
                         const Change *end, size_t growth) {
    size_t begin = first->line > CONTEXT ? first->line - CONTEXT : 0;
    size_t changed_end = end_of(end - 1);
    size_t stop = changed_end + CONTEXT < lines->count ? changed_end + CONTEXT : lines->count;
    size_t added = 0;
    for (const Change *change = first; change < end; change++)
        added += count_lines(change->added) - change->removed;
    (void)fprintf(patch->stream, "@@ -%zu,%zu +%zu,%zu @@\n", begin + (stop > begin), stop - begin,
                  begin + growth + 1, stop - begin + added);
    print_hunk_body(patch, lines, first, end, begin);
    print_lines(patch, ' ', between(lines, changed_end, stop));
    return growth + added;
}

static bool needs_quoting(char byte) {
    return (unsigned char)byte < ' ' || (unsigned char)byte > '~' || byte == '"' || byte == '\\';
}

static void print_name(FILE *stream, const char *before, char side, const char *name) {
    bool quoted = false;
    for (const char *byte = name; *byte; byte++) quoted = quoted || needs_quoting(*byte);
    (void)fprintf(stream, "%s%s%c/", before, quoted ? "\"" : "", side);
    for (; *name; name++)
        (void)fprintf(stream, needs_quoting(*name) ? "\\%03o" : "%c", (unsigned char)*name);
    if (quoted) (void)fputc('"', stream);
}

static void print_heading(const Patch *patch, const char *name, bool is_new) {
    FILE *stream = patch->stream;
    const char *end = strchr(name, ' ') ? "\t\n" : "\n"; // the tab shows where such a name ends
    print_name(stream, "diff --git ", 'a', name);
    print_name(stream, " ", 'b', name);
    if (is_new) {
        (void)fputs("\nnew file mode 100644\n--- /dev/null\n", stream);
    } else {
        print_name(stream, "\n--- ", 'a', name);
        (void)fputs(end, stream);
    }
    print_name(stream, "+++ ", 'b', name);
    (void)fputs(end, stream);
}

void diff_print_edits(Arena *arena, const Patch *patch, const char *name, Text text,
                      const Edits *edits) {
    Lines lines = split(arena, text);
    Changes changes = changes_from(arena, &lines, edits);
    if (!changes.count) return;
    print_heading(patch, name, false);
    const Change *end = changes.items + changes.count;
    size_t growth = 0;
    for (const Change *first = changes.items; first < end;) {
        const Change *next = first + 1;
        while (next < end && next->line <= end_of(next - 1) + CONTEXT + CONTEXT) next++;
        growth = print_hunk(patch, &lines, first, next, growth);
        first = next;
    }
}

void diff_print_new_file(const Patch *patch, const char *name, Text text) {
    print_heading(patch, name, true);
    (void)fprintf(patch->stream, "@@ -0,0 +1,%zu @@\n", count_lines(text));
    print_lines(patch, '+', text);
}
