// --output-format json: one array of findings.
#include "report/format.h"

void json_print(Output *output, FileReport *file) {
    array_each (finding, &file->findings) {
        Position begin = format_position(file, finding->begin);
        Position end = format_position(file, finding->end);
        // clang-format off
        format_item(output, json_pack("{so si si si si ss so sb}",
            "path", format_string(file->arena, file->name),
            "line", (int)begin.line, "column", (int)begin.column,
            "end_line", (int)end.line, "end_column", (int)end.column,
            "rule", rule_name(finding->rule),
            "message", format_string(file->arena, format_message(file->arena, finding)),
            "fixable", finding->edits.count > 0));
        // clang-format on
    }
}
