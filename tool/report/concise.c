// --output-format concise: one line a finding, which is the first line of its text output.
#include "report/format.h"

void concise_print(Output *output, FileReport *file) {
    array_each (finding, &file->findings) {
        const char *message = finding->message;
        const ShownCause *cause = format_cause(file, finding);
        if (cause)
            message = arena_printf(file->arena, "%s (cause: %s:%u)", message, cause->name,
                                   cause->position.line);

        format_heading(output, file->name, format_position(file, finding->begin), message,
                       finding->rule);
    }
}
