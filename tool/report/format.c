// What the output formats share.
#include "report/format.h"

#include "report/characters.h"
#include "report/console.h"

enum { CHECKPOINT_BYTES = 256 };

static uint32_t count_between(Text text, size_t begin, size_t end) {
    return (uint32_t)characters_count(text_slice(text, begin, end));
}

// Counts from the nearest checkpoint, so that many findings on one long line stay cheap.
static uint32_t characters_before(FileReport *file, size_t offset) {
    Text text = file->source->text;
    size_t begin = 0;
    if (!file->checkpoints.count) {
        for (uint32_t count = 0, at = 0; at < text.length; at += CHECKPOINT_BYTES) {
            size_t end = characters_align(text, at);
            count += count_between(text, begin, end);
            array_push(file->arena, &file->checkpoints, count);
            begin = end;
        }
    }
    size_t index = offset ? (offset - 1) / CHECKPOINT_BYTES : 0;
    begin = characters_align(text, index * CHECKPOINT_BYTES);
    return file->checkpoints.items[index] + count_between(text, begin, offset);
}

Position format_position(FileReport *file, uint32_t offset) {
    uint32_t line = source_line_of(file->source, offset);
    uint32_t start = file->source->line_starts.items[line - 1];
    if (offset < start) offset = start; // inside the byte-order mark
    uint32_t before = offset - start <= CHECKPOINT_BYTES
                          ? count_between(file->source->text, start, offset)
                          : characters_before(file, offset) - characters_before(file, start);
    return (Position){line, before + 1};
}

const ShownCause *format_cause(const FileReport *file, const Finding *finding) {
    return finding->cause.path ? file->causes.items[finding - file->findings.items] : NULL;
}

const char *format_message(Arena *arena, const Finding *finding) {
    if (!*finding->advice) return finding->message;
    return arena_printf(arena, "%s. %s", finding->message, finding->advice);
}

const char *format_message_with_cause(const FileReport *file, const Finding *finding) {
    const char *message = format_message(file->arena, finding);
    const ShownCause *cause = format_cause(file, finding);
    if (!cause) return message;
    return arena_printf(file->arena, "%s (cause: %s:%u)", message, cause->repository_name,
                        cause->position.line);
}

void format_style(const Output *output, const char *style) {
    if (output->colour) (void)fputs(style, output->stream);
}

void format_heading(const Output *output, const char *name, Position position, const char *message,
                    Rule rule) {
    format_style(output, STYLE_BOLD);
    // A CI runner obeys a line of its log that starts with "::", even after white space.
    if (name[0] == ':' || name[0] == ' ' || name[0] == '\t') (void)fputs("./", output->stream);
    characters_print(output->stream, text_of(name));
    (void)fprintf(output->stream, ":%u:%u: ", position.line, position.column);

    format_style(output, STYLE_YELLOW);
    (void)fputs("warning: ", output->stream);
    format_style(output, STYLE_PLAIN STYLE_BOLD);
    characters_print(output->stream, text_of(message));
    format_style(output, STYLE_PLAIN);
    (void)fprintf(output->stream, " [%s]\n", rule_name(rule));
}

json_t *format_string(Arena *arena, const char *bytes) {
    return json_string_nocheck(characters_as_utf8(arena, text_of(bytes)));
}

// In ASCII, since a terminal would obey a raw C1 control or direction override.
void format_item(Output *output, json_t *item) {
    char *line = json_dumps(item, JSON_ENSURE_ASCII);
    (void)fprintf(output->stream, "%s\n  %s", output->count++ ? "," : "", line ? line : "null");
    free(line);
    json_decref(item);
}

void format_open_array(Output *output) {
    (void)fputc('[', output->stream);
}

void format_close_array(Output *output, const Strings *errors) {
    (void)errors;
    (void)fputs(output->count ? "\n]\n" : "]\n", output->stream);
}
