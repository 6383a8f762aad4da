// The fourth promise as assertions.
#include "promise.h"

#include "fix/apply.h"

#include <assert.h>
#include <stdio.h>

static void require(bool holds, const char *claim, const Source *source) {
    if (holds) return;
    (void)fprintf(stderr, "Not so: %s. In %s:\n%.*s\n", claim, source->path,
                  TEXT_ARG(source->text));
    abort();
}

void promise_only_inserts(Text text, const Edits *edits, Text fixed) {
    size_t added = 0;
    size_t old = 0;
    array_each (edit, edits) {
        assert(old <= edit->offset && edit->offset <= text.length);
        assert(text_equal(text_slice(text, old, edit->offset),
                          text_slice(fixed, old + added, edit->offset + added)));
        old = edit->offset;
        assert(text_starts_with(text_slice(fixed, old + added, fixed.length), edit->text));
        added += strlen(edit->text);
    }
    assert(text_equal(text_slice(text, old, text.length),
                      text_slice(fixed, old + added, fixed.length)));
}

static bool splits_any(const Tokens *tokens, uint32_t offset) {
    array_each (token, tokens)
        if (token->begin < offset && offset < token->end) return true;
    return false;
}

static void check_findings(const Findings *findings, const Source *source) {
    uint32_t previous = 0;
    array_each (finding, findings) {
        require(previous <= finding->begin && finding->begin < finding->end &&
                    finding->end <= source->text.length,
                "the findings are in order, and inside the text", source);
        require(*finding->message && (finding->edits.count || *finding->advice),
                "a finding says what is wrong and, unless it is fixed, what to do", source);
        previous = finding->begin;
    }
}

static void require_analysed(const Analysis *analysis, const Source *source) {
    require(!analysis->error || text_is(text_of(analysis->error), NESTING_ERROR), analysis->error,
            source);
}

Text promise_fix(Arena *arena, AnalysisRequest request) {
    const Source *source = request.source;
    request.recheck = true;
    Analysis analysis = analyse(arena, &request);
    require_analysed(&analysis, source);
    check_findings(&analysis.findings, source);
    Text fixed = edits_apply(arena, source->text, &analysis.edits);
    promise_only_inserts(source->text, &analysis.edits, fixed);
    if (!analysis.edits.count) return fixed;

    File *file = project_file(request.project, source->path);
    file->text = source->text;
    const Layout *layout = &project_hold(request.project, file)->layout;
    array_each (edit, &analysis.edits)
        require(!splits_any(&layout->code, edit->offset) &&
                    !splits_any(&layout->comments, edit->offset),
                "no edit falls inside a token or a comment", source);
    project_release(request.project, file);
    file->text = (Text){0};
    return fixed;
}

void promise_is_fixed(Arena *arena, AnalysisRequest request) {
    Analysis analysis = analyse(arena, &request);
    require_analysed(&analysis, request.source);
    require(!analysis.edits.count, "a second fix changes nothing", request.source);
}

bool may_include_outside(Text text) {
    Arena arena = {0};
    SymbolTable symbols = symbol_table_make(&arena);
    Unit *unit = unit_read(&symbols, "/a.cu", text);

    bool may = false;
    array_each (each, &unit->layout.directives)
        may |= each->kind == DIRECTIVE_INCLUDE &&
               (text_starts_with(each->name, "/") || text_contains(each->name, "../.."));

    unit_free(unit);
    arena_free(&arena);
    return may;
}
