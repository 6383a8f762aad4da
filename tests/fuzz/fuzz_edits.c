// Fuzzes the edit applier: with edits made of the input's bytes, and with the input's own fix.
#include "base/read.h"
#include "fix/apply.h"
#include "harness.h"
#include "promise.h"

#include <assert.h>

// Each byte is a step to the next offset, and tells how much to insert there.
static void apply_arbitrary(Arena *arena, Text text) {
    Edits edits = {0};
    size_t offset = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned byte = (unsigned char)text.bytes[i];
        offset += byte / 8;
        if (offset > text.length) break;
        array_push(arena, &edits, (Edit){(uint32_t)offset, &"CHECK(\r\n"[byte % 8]});
    }
    Text result = edits_apply(arena, text, &edits);
    promise_only_inserts(text, &edits, result);
    assert(result.bytes[result.length] == '\0');
}

static AnalysisRequest request_for(const Source *source, const Settings *settings) {
    return (AnalysisRequest){.project = project_open("/nowhere/else", &(Strings){0}, settings),
                             .source = source,
                             .settings = settings,
                             .header = "cufix.h",
                             .without_ast = true};
}

static void apply_fix(Arena *arena, const char *path, Text text, Settings settings) {
    Source source = source_make(arena, path, text);
    AnalysisRequest request = request_for(&source, &settings);
    Text fixed = promise_fix(arena, request);
    project_close(request.project);
    if (fixed.length == text.length) return;

    source = source_make(arena, path, fixed);
    request = request_for(&source, &settings);
    promise_is_fixed(arena, request);
    project_close(request.project);
}

// The words @throw, @strict and @launched, anywhere in the input, choose the settings.
static Settings settings_for(Text input) {
    bool is_strict = text_contains(input, "@strict");
    return (Settings){.on_error = text_contains(input, "@throw") ? ON_ERROR_THROW : ON_ERROR_EXIT,
                      .strict_launches = is_strict,
                      .strict_calls = is_strict,
                      .launch_form = text_contains(input, "@launched") ? LAUNCH_FORM_AFTER
                                                                       : LAUNCH_FORM_DEFAULT};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {(const char *)data, size};
    if (read_refusal(text) || may_include_outside(text)) return -1;
    Arena arena = {0};
    apply_arbitrary(&arena, text);

    const char *path = text_contains(text, "@header") ? "/nowhere/else/a.h" : "/nowhere/else/a.cu";
    apply_fix(&arena, path, text, settings_for(text));
    arena_free(&arena);
    return 0;
}
