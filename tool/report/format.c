// What the output formats share.
#include "report/format.h"

#include "report/characters.h"

static uint32_t count_between(const Source *source, uint32_t begin, uint32_t end) {
    return begin < end ? (uint32_t)characters_count(text_slice(source->text, begin, end)) : 0;
}

Position format_position(FileReport *file, uint32_t offset) {
    const Source *source = file->source;
    uint32_t line = source_line_of(source, offset);
    uint32_t start = source->line_starts.items[line - 1];
    if (offset < start) offset = start; // inside the byte-order mark
    if (line != file->known.line) {
        file->known = (Position){line, 1};
        file->known_offset = start;
    }
    file->known.column += count_between(source, file->known_offset, offset);
    file->known.column -= count_between(source, offset, file->known_offset);
    file->known_offset = offset;
    return file->known;
}

const char *format_message(Arena *arena, const Finding *finding) {
    if (!*finding->advice) return finding->message;
    return arena_printf(arena, "%s; %s", finding->message, finding->advice);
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
