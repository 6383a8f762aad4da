// Fuzzes the edit applier: with edits made of the input's bytes, and with the input's own fix.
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

static void apply_fix(Arena *arena, const char *path, Text text, Settings settings) {
    Source source = source_make(arena, path, text);
    AnalysisRequest request = {.project = project_open("/nowhere/else", &(Strings){0}),
                               .source = &source,
                               .settings = &settings,
                               .header = "cufix.h",
                               .without_ast = true};
    Text fixed = promise_fix(arena, request);
    source = source_make(arena, path, fixed);
    if (fixed.length != text.length) promise_is_fixed(arena, request);
    project_close(request.project);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {(const char *)data, size};
    if (may_include_outside(text)) return -1;
    Arena arena = {0};
    apply_arbitrary(&arena, text);
    // The words @header and @throw, anywhere in the input, choose the file's kind and the form.
    apply_fix(
        &arena, text_contains(text, "@header") ? "/nowhere/else/a.h" : "/nowhere/else/a.cu", text,
        (Settings){.on_error = text_contains(text, "@throw") ? ON_ERROR_THROW : ON_ERROR_EXIT});
    arena_free(&arena);
    return 0;
}
