// --output-format gitlab: a Code Quality report.
#include "report/format.h"

#include "report/fingerprint.h"

void gitlab_print(Output *output, FileReport *file) {
    Strings fingerprints = fingerprints_of(file);
    for (size_t i = 0; i < fingerprints.count; i++) {
        const Finding *finding = &file->findings.items[i];
        // clang-format off
        format_item(output, json_pack("{so ss ss ss s{so s{si si}}}",
            "description", format_string(file->arena, format_message_with_cause(file, finding)),
            "check_name", rule_name(finding->rule),
            "fingerprint", fingerprints.items[i],
            "severity", finding->rule == RULE_unused_suppression ? "minor" : "major",
            "location",
                "path", format_string(file->arena, file->repository_name),
                "lines",
                    "begin", (int)source_line_of(file->source, finding->begin),
                    "end", (int)source_line_of(file->source, finding->end)));
        // clang-format on
    }
}
