// --output-format json: one array of findings.
#include "report/format.h"

static json_t *cause_of(const FileReport *file, const Finding *finding) {
    const ShownCause *cause = format_cause(file, finding);
    if (!cause) return NULL;
    return json_pack("{so si}", "path", format_string(file->arena, cause->name), "line",
                     (int)cause->position.line);
}

void json_print(Output *output, FileReport *file) {
    array_each (finding, &file->findings) {
        Position begin = format_position(file, finding->begin);
        Position end = format_position(file, finding->end);
        // clang-format off
        format_item(output, json_pack("{so si si si si ss so sb so*}",
            "path", format_string(file->arena, file->name),
            "line", (int)begin.line, "column", (int)begin.column,
            "end_line", (int)end.line, "end_column", (int)end.column,
            "rule", rule_name(finding->rule),
            "message", format_string(file->arena, format_message(file->arena, finding)),
            "fixable", finding->edits.count > 0,
            "cause", cause_of(file, finding)));
        // clang-format on
    }
}
