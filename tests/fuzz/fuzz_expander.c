// Fuzzes the macro expander: it ends, says where each token is spelled, and reports its limits.
// A line "//// a.h" starts a header; what comes before it is main.cu.
#include "base/bytes.h"
#include "contract.h"
#include "harness.h"
#include "macros/outside.h"
#include "macros/variant.h"
#include "promise.h"

#include <assert.h>

static const char DIVIDER[] = "//// a.h\n";

static Text text_of_home(const Scope *scope, const Macro *home) {
    return home ? home->file->text : scope->file->text;
}

static void check_spelling(const Scope *scope, Spelling spelling) {
    const Macro *home = spelling.home;
    assert(spelling.begin <= spelling.end && spelling.end <= text_of_home(scope, home).length);
    assert(!home || (home->begin < spelling.begin && spelling.end <= home->end));
}

static bool makes_tokens(const Macro *macro) {
    array_each (token, &macro->body)
        if (token_among(token, "# ##")) return true;
    return false;
}

// Unless `#` or `##` has made it, the same token stands where it claims to be spelled.
static void check_is_spelled_so(const Variants *variants, const Token *token) {
    const Macro *home = token->macro;
    if (home && makes_tokens(home)) return;

    const Tokens *spelled = home ? &home->body : &variants->tokens;
    int index = tokens_search(spelled->items, (int)spelled->count, token->begin);
    for (size_t i = (size_t)index; i < spelled->count; i++) {
        const Token *each = &spelled->items[i];
        if (each->begin == token->begin && text_equal(each->text, token->text)) return;
    }
    assert(!token->text.length); // the bracket of an arm
}

// Whether the token names a macro without parameters, and nothing excuses it from being replaced.
static bool is_left_unexpanded(const Variants *variants, const Token *token) {
    Scope *scope = variants->scope;
    const Symbol *name = token->symbol;
    if (!name || token->is_painted || variants->alone) return false;
    if (name->is_cuda || stays_unexpanded(scope->project, name)) return false;

    const Definitions *all = definitions_of(scope, name);
    if (all->count != 1 || macro_traits(scope, name).size > LARGE_MACRO) return false;

    const Definition *only = all->items;
    bool is_in_force = !only->condition && only->offset < variants->tokens.items->begin;
    return is_in_force && !only->macro->is_undefinition && !only->macro->has_parameters;
}

static void check_token(const Variants *variants, int index) {
    const Code *code = variants->current.code;
    const Token *token = &code->tokens[index];
    assert(token->kind != TOKEN_SPAN_OPEN && token->kind != TOKEN_SPAN_CLOSE);
    assert(!token->symbol || !token->symbol->is_expanding);
    assert(!token->span || range_holds(token->span->tokens, index));
    assert(token_origin(token) <= variants->scope->file->text.length);
    assert(variants->flaw.cause || !is_left_unexpanded(variants, token));

    check_spelling(variants->scope, token_spelling(token));
    check_is_spelled_so(variants, token);

    // An edit may go around any group.
    if (token->partner > index)
        check_spelling(variants->scope,
                       span_locate(code, (Range){index, token->partner + 1}).spelling);
}

static void check_span(const Variants *variants, const Span *span) {
    const Span *parent = span->parent;
    Range outer = parent ? parent->tokens : (Range){0, variants->current.code->count};
    assert(outer.begin <= span->tokens.begin && span->tokens.end <= outer.end);
    assert(span->tokens.begin <= span->tokens.end);
    assert(span->depth == (parent ? parent->depth + 1 : 1));
    assert(!span->macro || !span->macro->name->is_expanding);

    check_spelling(variants->scope, span->spelling);
}

static void check_variant(const Variants *variants) {
    const Code *code = variants->current.code;
    check_code(code);
    if (code->error) {
        assert(variants->flaw.cause);
        return;
    }

    // The replacement that reaches the limit may be finished.
    assert(code->count < 4 * EXPANSION_TOKEN_LIMIT);
    for (int i = 0; i < code->count; i++) check_token(variants, i);
    array_each (span, &variants->current.spans) check_span(variants, *span);
}

static void check_variants(Variants variants) {
    bool shows_all = false;
    for (int count = 1; variants_next(&variants); count++) {
        assert(count <= VARIANT_LIMIT);
        check_variant(&variants);

        shows_all = true;
        array_each (alternative, &variants.met) shows_all &= alternative->is_shown;
    }

    Flaw flaw = variants.flaw;
    assert(shows_all || flaw.cause);
    assert(!flaw.cause || (flaw.begin < flaw.end && flaw.end <= variants.scope->file->text.length));
}

static void check_file(Project *project, File *file) {
    Scope *scope = scope_hold(project, file);
    const Regions *regions = regions_of(project, file);
    array_each (region, &regions->all) check_variants(variants_of_region(scope, *region));
    array_each (macro, &file->macros)
        if ((*macro)->body.count) check_variants(variants_of_macro(scope, *macro));
    scope_release(scope);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = {(const char *)data, size};
    if (may_include_outside(input)) return -1;

    const char *paths[] = {"/nowhere/else/main.cu", "/nowhere/else/a.h"};
    Project *project = project_open("/nowhere/else", &(Strings){paths, 2, 2}, &(Settings){0});
    size_t divider = find_bytes(input, 0, DIVIDER);
    project_file(project, paths[0])->text = text_slice(input, 0, divider);
    project_file(project, paths[1])->text = text_slice(input, divider, size);

    array_each (file, &project->files) check_file(project, *file);
    project_close(project);
    return 0;
}
