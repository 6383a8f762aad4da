// --output-format github: workflow commands, which GitHub shows as annotations.
#include "report/format.h"

#include "report/characters.h"

#define IN_MESSAGE "%\r\n"
#define IN_PROPERTY IN_MESSAGE ":,"

static void print_escaped(FILE *stream, const char *text, const char *special) {
    while (*text) {
        size_t length = strcspn(text, special);
        characters_print(stream, (Text){text, length});
        text += length;
        if (*text) (void)fprintf(stream, "%%%02X", (unsigned)*text++);
    }
}

void github_print(Output *output, FileReport *file) {
    FILE *stream = output->stream;
    array_each (finding, &file->findings) {
        Position begin = format_position(file, finding->begin);
        Position end = format_position(file, finding->end);
        (void)fprintf(stream, "::error title=cufix (%s),file=", rule_name(finding->rule));
        print_escaped(stream, file->repository_name, IN_PROPERTY);
        (void)fprintf(stream, ",line=%u,endLine=%u", begin.line, end.line);
        if (begin.line == end.line) // GitHub rejects columns on a range of several lines
            (void)fprintf(stream, ",col=%u,endColumn=%u", begin.column, end.column);
        // The log shows only the message, so it repeats the place.
        (void)fputs("::", stream);
        print_escaped(stream,
                      arena_printf(file->arena, "%s:%u:%u: %s", file->repository_name, begin.line,
                                   begin.column, format_message_with_cause(file, finding)),
                      IN_MESSAGE);
        (void)fputc('\n', stream);
    }
}

void github_close(Output *output, const Strings *errors) {
    array_each (error, errors) {
        (void)fputs("::error title=cufix::", output->stream);
        print_escaped(output->stream, *error, IN_MESSAGE);
        (void)fputc('\n', output->stream);
    }
}
