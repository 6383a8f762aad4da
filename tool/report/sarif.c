// --output-format sarif: a SARIF 2.1.0 log with one run, printed a result at a time.
#include "report/format.h"

#include "report/fingerprint.h"
#include "report/rule_page.h"

static void print_value(Output *output, const char *before, json_t *value) {
    (void)fputs(before, output->stream);
    json_dumpf(value, output->stream, JSON_ENSURE_ASCII);
    json_decref(value);
}

void sarif_open(Output *output) {
    Arena arena = {0};
    json_t *rules = json_array();
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        RulePage page = rule_page(&arena, (Rule)rule);
        // clang-format off
        json_array_append_new(rules, json_pack("{ss s{ss} s{ss} s{ss ss} s{ss}}",
            "id", rule_name((Rule)rule),
            "shortDescription", "text", page.summary,
            "fullDescription", "text", page.summary,
            "help", "text", page.markdown, "markdown", page.markdown,
            "defaultConfiguration", "level", "warning"));
        // clang-format on
    }
    arena_free(&arena);
    print_value(output,
                "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                "schemas/sarif-schema-2.1.0.json\",\n"
                "\"version\": \"2.1.0\",\n"
                "\"runs\": [{\"tool\": ",
                json_pack("{s{ss ss so}}", "driver", "name", "cufix", "version",
                          CUFIX_VERSION_STRING, "rules", rules));
    (void)fputs(",\n\"columnKind\": \"unicodeCodePoints\",\n\"results\": [", output->stream);
}

static json_t *artifact(Arena *arena, const char *name) {
    char *uri = arena_alloc(arena, strlen(name) * 3 + 1);
    char *end = uri;
    for (const char *byte = name; *byte; byte++) {
        unsigned code = (unsigned char)*byte;
        if ((code < 0x80 && is_name_byte(*byte)) || strchr("/.-~", *byte))
            *end++ = *byte;
        else
            end += sprintf(end, "%%%02X", code);
    }
    return json_pack("{ss ss}", "uri", uri, "uriBaseId", "%SRCROOT%");
}

static json_t *region(FileReport *file, uint32_t begin_offset, uint32_t end_offset) {
    Position begin = format_position(file, begin_offset);
    Position end = format_position(file, end_offset);
    return json_pack("{si si si si}", "startLine", (int)begin.line, "startColumn",
                     (int)begin.column, "endLine", (int)end.line, "endColumn", (int)end.column);
}

// Insertions at one place become one, since viewers do not agree on their order.
static json_t *replacements(FileReport *file, const Edits *own) {
    const Edits *includes = &file->includes;
    Edits merged = {0};
    for (size_t i = 0, j = 0; i < includes->count || j < own->count;) {
        bool include_is_next =
            j == own->count ||
            (i < includes->count && includes->items[i].offset <= own->items[j].offset);
        Edit edit = include_is_next ? includes->items[i++] : own->items[j++];
        Edit *last = merged.count ? array_last(&merged) : NULL;
        if (last && last->offset == edit.offset)
            last->text = arena_printf(file->arena, "%s%s", last->text, edit.text);
        else
            array_push(file->arena, &merged, edit);
    }
    json_t *list = json_array();
    array_each (edit, &merged)
        json_array_append_new(
            list, json_pack("{so s{so}}", "deletedRegion", region(file, edit->offset, edit->offset),
                            "insertedContent", "text", format_string(file->arena, edit->text)));
    return list;
}

static json_t *fixes(FileReport *file, const Finding *finding) {
    if (!finding->edits.count) return NULL;
    // clang-format off
    return json_pack("[{s{ss} s[{so so}]}]",
        "description", "text", "Check the status. `cufix fix` also adds cufix.h where it is needed.",
        "artifactChanges",
            "artifactLocation", artifact(file->arena, file->repository_name),
            "replacements", replacements(file, &finding->edits));
    // clang-format on
}

// In a SARIF message square brackets make a link: kernels[i](x) would become one.
static json_t *message(Arena *arena, const char *text) {
    char *escaped = arena_alloc(arena, strlen(text) * 2 + 1);
    for (char *end = escaped; *text; *end++ = *text++)
        if (*text == '[' || *text == ']') *end++ = '\\';
    return json_pack("{so}", "text", format_string(arena, escaped));
}

static json_t *related_locations(Arena *arena, const ShownCause *cause) {
    if (!cause) return NULL;
    // clang-format off
    return json_pack("[{si s{ss} s{so s{si}}}]",
        "id", 1,
        "message", "text", "The cause is this definition.",
        "physicalLocation",
            "artifactLocation", artifact(arena, cause->repository_name),
            "region", "startLine", (int)cause->position.line);
    // clang-format on
}

void sarif_print(Output *output, FileReport *file) {
    Strings fingerprints = fingerprints_of(file);
    for (size_t i = 0; i < fingerprints.count; i++) {
        const Finding *finding = &file->findings.items[i];
        // clang-format off
        format_item(output, json_pack("{ss si ss so s[{s{so so}}] s{ss} so* so*}",
            "ruleId", rule_name(finding->rule),
            "ruleIndex", (int)finding->rule,
            "level", "warning",
            "message", message(file->arena, format_message_with_cause(file, finding)),
            "locations", "physicalLocation",
                "artifactLocation", artifact(file->arena, file->repository_name),
                "region", region(file, finding->begin, finding->end),
            "partialFingerprints", "cufixSite/v1", fingerprints.items[i],
            "relatedLocations", related_locations(file->arena, format_cause(file, finding)),
            "fixes", fixes(file, finding)));
        // clang-format on
    }
}

void sarif_close(Output *output, const Strings *errors) {
    Arena arena = {0};
    json_t *notifications = json_array();
    array_each (error, errors)
        json_array_append_new(notifications, json_pack("{ss so}", "level", "error", "message",
                                                       message(&arena, *error)));
    arena_free(&arena);
    print_value(output, "\n],\n\"invocations\": ",
                json_pack("[{sb so}]", "executionSuccessful", errors->count == 0,
                          "toolExecutionNotifications", notifications));
    (void)fputs("}]}\n", output->stream);
}
