// --output-format text: findings as a compiler prints them.
//
//   a.cu:12:5: warning: the status of cudaFree is dropped [unchecked-call]
//      12 |     cudaFree(d);
//         |     ^~~~~~~~~~~
//     fix |     CUFIX_WARN(cudaFree(d));
//    note : a release must not end the program
//
// Findings with the same cause come last, as one entry at the definition.
#include "report/format.h"

#include "report/characters.h"
#include "report/console.h"
#include "report/folds.h"

// Of a long site the first lines and the last are shown; of a long line, the part around the site.
enum { LINES_SHOWN = 5, BYTES_BEFORE = 100, BYTES_SHOWN = 240 };

enum { GUTTER = 5, WIDE_GUTTER = 8 };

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

static void print_gutter(const Snippet *snippet, const char *label, char bar) {
    format_style(snippet->output, STYLE_CYAN);
    (void)fprintf(snippet->output->stream, "%*s %c ", snippet->gutter, label, bar);
    format_style(snippet->output, STYLE_PLAIN);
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
        format_style(output, STYLE_GREEN);
        characters_print(output->stream, (Text){text, length});
        format_style(output, STYLE_PLAIN);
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
    format_style(snippet->output, STYLE_YELLOW);
    (void)fprintf(stream, "%*s%c", (int)indent, "", is_first ? '^' : '~');
    for (size_t width = print_bytes(snippet, NULL, begin, end); width > 1; width--)
        (void)fputc('~', stream);
    format_style(snippet->output, STYLE_PLAIN);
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

static void print_remark(const Snippet *snippet, const char *label, const char *text) {
    if (!*text) return;
    print_gutter(snippet, label, ':');
    characters_print(snippet->output->stream, text_of(text));
    (void)fputc('\n', snippet->output->stream);
}

static int gutter_for(uint32_t line) {
    return line < 100000 ? GUTTER : WIDE_GUTTER;
}

static void print_finding(const Output *output, FileReport *file, const Finding *finding) {
    uint32_t last_byte = finding->end > finding->begin ? finding->end - 1 : finding->begin;
    Snippet snippet = {.output = output,
                       .source = file->source,
                       .finding = finding,
                       .first = source_line_of(file->source, finding->begin),
                       .last = source_line_of(file->source, last_byte)};
    snippet.gutter = gutter_for(snippet.last);

    format_heading(output, file->name, format_position(file, finding->begin), finding->message,
                   finding->rule);
    print_site(&snippet);
    if (finding->edits.count) print_fix(&snippet);

    const ShownCause *cause = format_cause(file, finding);
    if (cause)
        print_remark(&snippet, "cause",
                     arena_printf(file->arena, "%s:%u", cause->name, cause->position.line));
    print_remark(&snippet, "note", finding->advice);
    (void)fputc('\n', output->stream);
}

static const char *printed_finding(const Output *output, FileReport *file, const Finding *finding) {
    char *bytes = NULL;
    size_t length = 0;
    Output memory = {.stream = open_memstream(&bytes, &length), .colour = output->colour};
    if (!memory.stream) return NULL;

    print_finding(&memory, file, finding);
    (void)fclose(memory.stream);
    const char *text = arena_copy(output->arena, bytes, length);
    free(bytes);
    return text;
}

static void print_definition(const Snippet *snippet, const ShownCause *cause) {
    Text text = cause->text;
    if (!text.length) return;

    bool is_cut = text.length > BYTES_SHOWN;
    if (is_cut) text.length = characters_align(text, BYTES_SHOWN);
    print_gutter(snippet, arena_printf(snippet->output->arena, "%u", cause->position.line), '|');
    characters_print(snippet->output->stream, text);
    (void)fputs(is_cut ? "...\n" : "\n", snippet->output->stream);
}

// check.h:3:1: warning: CHECK runs cudaMalloc twice (first of 100 uses in 12 files) [repeated-call]
//     3 | #define CHECK(call) if (call) fail(call)
//  uses : a.cu:7, a.cu:9, b.cu:4 and 97 more
static void print_fold(const Output *output, const Fold *fold) {
    Arena *arena = output->arena;
    Snippet snippet = {.output = output, .gutter = gutter_for(fold->cause->position.line)};
    format_heading(output, fold->cause->name, fold->cause->position, folds_message(arena, fold),
                   fold->rule);
    print_definition(&snippet, fold->cause);

    const char *uses = "";
    array_each (place, &fold->places)
        uses = arena_printf(arena, "%s%s%s", uses, *uses ? ", " : "", *place);
    if (fold->uses > fold->places.count)
        uses = arena_printf(arena, "%s and %zu more; --output-format concise lists all", uses,
                            fold->uses - fold->places.count);
    print_remark(&snippet, "uses", uses);
    print_remark(&snippet, "note", fold->advice);
    (void)fputc('\n', output->stream);
}

void text_open(Output *output) {
    output->folds = arena_new(output->arena, Folds, 1);
}

void text_print(Output *output, FileReport *file) {
    array_each (finding, &file->findings) {
        Fold *fold = folds_add(output->arena, output->folds, file, file->name, finding);
        if (!fold)
            print_finding(output, file, finding);
        else if (fold->uses == 1)
            fold->first_entry = printed_finding(output, file, finding);
    }
}

void text_close(Output *output, const Strings *errors) {
    (void)errors;
    array_each (fold, &output->folds->all) {
        if ((*fold)->uses == 1 && (*fold)->first_entry)
            (void)fputs((*fold)->first_entry, output->stream);
        else
            print_fold(output, *fold);
    }
}
