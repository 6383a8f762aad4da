// Expands again for each alternative that no earlier expansion has taken.
#include "macros/variant.h"

#include "syntax/parse.h"

static Variants variants_for(Scope *scope, const Region *region) {
    bool is_followed = !region->is_outline && scope->file->sees_cuda;
    return (Variants){
        .scope = scope, .purpose = is_followed ? FOR_FLOW : FOR_CUDA, .kind = BODY_FILE};
}

Variants variants_of_region(Scope *scope, const Region *region) {
    Variants variants = variants_for(scope, region);
    variants.tokens = region_tokens(&variants.arena, region);
    return variants;
}

Variants variants_of_excerpt(Scope *scope, const Region *region) {
    Variants variants = variants_for(scope, region);
    variants.tokens = scope_excerpt(&variants.arena, scope, &region->excerpt);
    return variants;
}

Variants variants_of_macro(Scope *scope, const Macro *macro) {
    Variants variants = {.scope = scope, .alone = macro, .kind = BODY_MACRO};
    Tokens *body = &variants.tokens;

    // Without arguments, `fill_##tag` is one name that means nothing.
    const Token *end = macro->body.items + macro->body.count;
    for (const Token *token = macro->body.items; token < end; token++) {
        Token *last = body->count ? array_last(body) : NULL;
        if (!token_is(token, "##")) {
            array_push(&variants.arena, body, *token);
        } else if (last && last->symbol && token + 1 < end && token[1].kind != TOKEN_MARK) {
            last->symbol = symbol_of(&scope->project->symbols, text_of("##"));
            last->kind = TOKEN_NAME;
            last->text = last->symbol->text;
            last->end = (++token)->end;
        }
    }
    return variants;
}

static Alternative *next_target(const Variants *variants) {
    array_each (each, &variants->met)
        if (!each->is_shown) return each;
    return NULL;
}

static void note_flaw(Variants *variants, const Token *first, const char *cause) {
    variants->flaw = (Flaw){first->begin, array_last(&variants->tokens)->end, cause};
}

static void expand_for(Variants *variants, Alternative target) {
    Chooser chooser = {&variants->arena,  variants->scope,    target,        target.condition,
                       variants->purpose, variants->examined, &variants->met};
    Expanded expanded = expand(&variants->current_arena, &chooser, variants->tokens.items,
                               variants->tokens.count, variants->alone);
    const Code *code = code_parse(&variants->current_arena, expanded.run, variants->kind);
    variants->current = (Variant){code, expanded.spans, chooser.condition, target.is_hidden};

    if (expanded.limit)
        note_flaw(variants, expanded.limit,
                  "a macro here expands past the limit of 500,000 tokens or 256 levels");
    if (code->error) note_flaw(variants, variants->tokens.items, code->error);
}

bool variants_next(Variants *variants) {
    arena_free(&variants->current_arena);
    Alternative *target = next_target(variants);
    if (target && variants->count == VARIANT_LIMIT)
        note_flaw(variants, variants->tokens.items,
                  "builds differ on its macros in more ways than the limit of 32");

    if (variants->count && (!target || variants->flaw.cause)) {
        arena_free(&variants->arena);
        return false;
    }

    if (target) target->is_shown = true;
    variants->count++;
    expand_for(variants, target ? *target : (Alternative){0});
    return true;
}
