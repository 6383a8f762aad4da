// --output-format text: findings as a compiler prints them.
//
//   a.cu:12:5: warning: the status of cudaFree is dropped [unchecked-call]
//      12 |     cudaFree(d);
//         |     ^~~~~~~~~~~
//     fix |     CUFIX_WARN(cudaFree(d));
//    note : a release must not end the program
#include "report/format.h"

#include "report/characters.h"
#include "report/console.h"

// Of a long site the first lines and the last are shown; of a long line, the part around the site.
enum { LINES_SHOWN = 5, BYTES_BEFORE = 100, BYTES_SHOWN = 240 };

typedef struct {
    const Output *output;
    const Source *source;
    const Finding *finding;
    uint32_t first, last; // lines
    int gutter;
} Snippet;

// The bytes of one line that are shown.
typedef struct {
    uint32_t begin, end;
    bool cut_before, cut_after;
} Window;

static void set_style(const Output *output, const char *style) {
    if (output->colour) (void)fputs(style, output->stream);
}

static void print_gutter(const Snippet *snippet, const char *label, char bar) {
    set_style(snippet->output, STYLE_CYAN);
    (void)fprintf(snippet->output->stream, "%*s %c ", snippet->gutter, label, bar);
    set_style(snippet->output, STYLE_PLAIN);
}

static size_t print_bytes(const Snippet *snippet, FILE *stream, uint32_t begin, uint32_t end) {
    return begin < end ? characters_print(stream, text_slice(snippet->source->text, begin, end))
                       : 0;
}

static Window window_of(const Snippet *snippet, uint32_t line) {
    Text text = snippet->source->text;
    Window window = {.begin = snippet->source->line_starts.items[line - 1]};
    window.end = window.begin + (uint32_t)source_line_text(snippet->source, line).length;
    uint32_t site = snippet->finding->begin;
    window.cut_before = line == snippet->first && site > window.begin + BYTES_BEFORE;
    if (window.cut_before) window.begin = (uint32_t)characters_align(text, site - BYTES_BEFORE / 4);
    window.cut_after = window.end > window.begin + BYTES_SHOWN;
    if (window.cut_after) window.end = (uint32_t)characters_align(text, window.begin + BYTES_SHOWN);
    return window;
}

// An inserted line end continues on a line of the snippet.
static void print_insertion(const Snippet *snippet, const char *text) {
    const Output *output = snippet->output;
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        set_style(output, STYLE_GREEN);
        characters_print(output->stream, (Text){text, length});
        set_style(output, STYLE_PLAIN);
        text += length;
        if (!*text) break;
        text += strspn(text, "\r\n");
        (void)fputc('\n', output->stream);
        print_gutter(snippet, "", '|');
    }
}

static void print_line(const Snippet *snippet, Window window, const Edits *edits) {
    FILE *stream = snippet->output->stream;
    if (window.cut_before) (void)fputs("...", stream);
    uint32_t printed = window.begin;
    array_each (edit, edits) {
        if (edit->offset < window.begin || edit->offset > window.end) continue;
        print_bytes(snippet, stream, printed, edit->offset);
        print_insertion(snippet, edit->text);
        printed = edit->offset;
    }
    print_bytes(snippet, stream, printed, window.end);
    (void)fputs(window.cut_after ? "...\n" : "\n", stream);
}

static void print_marks(const Snippet *snippet, Window window, bool is_first) {
    const Finding *finding = snippet->finding;
    FILE *stream = snippet->output->stream;
    uint32_t begin = finding->begin > window.begin ? finding->begin : window.begin;
    uint32_t end = finding->end < window.end ? finding->end : window.end;
    while (begin < end && is_space_byte(snippet->source->text.bytes[begin])) begin++;
    size_t indent = (window.cut_before ? 3 : 0) + print_bytes(snippet, NULL, window.begin, begin);
    print_gutter(snippet, "", '|');
    set_style(snippet->output, STYLE_YELLOW);
    (void)fprintf(stream, "%*s%c", (int)indent, "", is_first ? '^' : '~');
    for (size_t width = print_bytes(snippet, NULL, begin, end); width > 1; width--)
        (void)fputc('~', stream);
    set_style(snippet->output, STYLE_PLAIN);
    (void)fputc('\n', stream);
}

// Returns the next line to show, after an ellipsis if some are left out.
static uint32_t skip_middle(const Snippet *snippet, uint32_t line, uint32_t first, uint32_t last) {
    if (line - first != LINES_SHOWN - 2 || last - first < LINES_SHOWN) return line;
    print_gutter(snippet, "", '|');
    (void)fputs("...\n", snippet->output->stream);
    return last;
}

static void print_site(const Snippet *snippet) {
    for (uint32_t line = snippet->first; line <= snippet->last; line++) {
        line = skip_middle(snippet, line, snippet->first, snippet->last);
        Window window = window_of(snippet, line);
        char number[16];
        (void)snprintf(number, sizeof number, "%u", line);
        print_gutter(snippet, number, '|');
        print_line(snippet, window, &(Edits){0});
        if (line == snippet->first || window.begin < window.end)
            print_marks(snippet, window, line == snippet->first);
    }
}

static void print_fix(const Snippet *snippet) {
    const Edits *edits = &snippet->finding->edits;
    uint32_t first = source_line_of(snippet->source, edits->items[0].offset);
    uint32_t last = source_line_of(snippet->source, array_last(edits)->offset);
    if (first > snippet->first) first = snippet->first;
    for (uint32_t line = first; line <= last; line++) {
        line = skip_middle(snippet, line, first, last);
        print_gutter(snippet, line == first ? "fix" : "", '|');
        print_line(snippet, window_of(snippet, line), edits);
    }
}

static void print_heading(const Output *output, FileReport *file, const Finding *finding) {
    Position position = format_position(file, finding->begin);
    set_style(output, STYLE_BOLD);
    // A CI runner obeys a line of its log that starts with "::", even after white space.
    if (file->name[0] == ':' || file->name[0] == ' ') (void)fputs("./", output->stream);
    characters_print(output->stream, text_of(file->name));
    (void)fprintf(output->stream, ":%u:%u: ", position.line, position.column);
    set_style(output, STYLE_YELLOW);
    (void)fputs("warning: ", output->stream);
    set_style(output, STYLE_PLAIN STYLE_BOLD);
    characters_print(output->stream, text_of(finding->message));
    set_style(output, STYLE_PLAIN);
    (void)fprintf(output->stream, " [%s]\n", rule_name(finding->rule));
}

void text_print(Output *output, FileReport *file) {
    array_each (finding, &file->findings) {
        uint32_t last_byte = finding->end > finding->begin ? finding->end - 1 : finding->begin;
        Snippet snippet = {.output = output,
                           .source = file->source,
                           .finding = finding,
                           .first = source_line_of(file->source, finding->begin),
                           .last = source_line_of(file->source, last_byte)};
        snippet.gutter = snippet.last < 100000 ? 5 : 8;
        print_heading(output, file, finding);
        print_site(&snippet);
        if (finding->edits.count) print_fix(&snippet);
        if (*finding->advice) {
            print_gutter(&snippet, "note", ':');
            characters_print(output->stream, text_of(finding->advice));
            (void)fputc('\n', output->stream);
        }
        (void)fputc('\n', output->stream);
    }
}
