// Lists of mentions by name, built on first use.
#include "rules/mention.h"

#include "rules/use.h"

const Codes *codes_of_file(Scope *scope) {
    static const char question = 0;
    void **note = scope_note(scope, &question, NULL, 0);
    if (*note) return *note;
    Codes *codes = *note = arena_new(scope->arena, Codes, 1);
    const Unit *unit = file_unit(scope->project, scope->file);
    array_each (view, &unit->views) array_push(scope->arena, codes, *view);
    array_each (macro, &unit->macros) {
        const Directive *directive = (*macro)->directive;
        int length = directive->operand_count - (*macro)->body_start;
        if (length > 1 ||
            (length == 1 && directive->operands[(*macro)->body_start].kind == TOKEN_NAME))
            array_push(scope->arena, codes, macro_code(*macro));
    }
    return codes;
}

static void add_mentions(Arena *arena, Map *by_name, const Code *code, Range range) {
    for (int i = range.begin; i < range.end; i++) {
        const Token *token = &code->tokens[i];
        if (token->kind != TOKEN_NAME || !token->statement) continue;
        void **slot = map_slot(arena, by_name, token->text);
        if (!*slot) *slot = arena_new(arena, Mentions, 1);
        array_push(arena, (Mentions *)*slot, (Mention){code, i});
    }
}

static size_t first_from(const Mentions *mentions, int token) {
    size_t low = 0;
    size_t high = mentions->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (mentions->items[middle].token < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Mentions mentions_within(const Mentions *all, Range range) {
    if (!all || !all->count || range.begin >= range.end) return (Mentions){0};
    size_t first = first_from(all, range.begin);
    size_t count = first_from(all, range.end) - first;
    return (Mentions){all->items + first, count, count};
}

Mentions mentions_in(Scope *scope, const Code *code, Text name, Range range) {
    static const char question = 0;
    void **note = family_note(scope, &question, code);
    if (!*note) {
        *note = arena_new(scope->arena, Map, 1);
        add_mentions(scope->arena, *note, code, (Range){0, code->count});
    }
    return mentions_within(map_get(*note, name), range);
}

static const Mentions *mentions_in_file(Scope *scope, Text name) {
    static const char question = 0;
    void **note = scope_note(scope, &question, NULL, 0);
    if (!*note) {
        *note = arena_new(scope->arena, Map, 1);
        const Codes *codes = codes_of_file(scope);
        array_each (code, codes)
            add_mentions(scope->arena, *note, *code, (Range){0, (*code)->count});
    }
    return map_get(*note, name);
}

Text body_name(const Body *body) {
    if (body->kind == BODY_MACRO) return body->code->macro->directive->name;
    return body->name < 0 ? text_of("") : body->code->tokens[body->name].text;
}

static bool is_use_of(Scope *scope, const Body *body, Mention mention) {
    const Token *token = &mention.code->tokens[mention.token];
    const Statement *statement = token->statement;
    if (body->kind == BODY_MACRO)
        return mention.code != body->code && macro_reaches(body->code->macro, mention.code, token);
    if (body->kind == BODY_LAMBDA)
        return mention.code == body->code && mention.token != body->name &&
               range_holds(body->host->body->range, mention.token);
    if (statement->kind != STATEMENT_HEAD && !statement->declarative) return true;
    Declarator declarator = declarator_of(mention.code->tokens, statement->range);
    return declarator.name != mention.token ||
           starts_statement(scope, mention.code, declarator.begin);
}

const Mentions *mentions_of_body(Scope *scope, const Body *body) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (*note) return *note;
    Mentions *uses = *note = arena_new(scope->arena, Mentions, 1);
    Text name = body_name(body);
    if (!name.length) return uses;
    Mentions all = {0};
    if (body->kind == BODY_LAMBDA)
        all = mentions_in(scope, body->code, name, body->host->body->range);
    else if (mentions_in_file(scope, name))
        all = *mentions_in_file(scope, name);
    array_each (mention, &all)
        if (is_use_of(scope, body, *mention)) array_push(scope->arena, uses, *mention);
    return uses;
}
