// Runs the lexer and the directive reader over one file.
#include "syntax/unit.h"

#include "syntax/lexer.h"

Unit *unit_read(SymbolTable *table, const char *path, Text text) {
    Arena first = {0};
    Unit *unit = arena_new(&first, Unit, 1);
    unit->arena = first;
    Arena *arena = &unit->arena;

    text.bytes = arena_copy(arena, text.bytes, text.length);
    unit->source = source_make(arena, arena_copy(arena, path, strlen(path)), text);
    unit->error = layout_read(arena, table, &unit->source, lex(arena, table, text), &unit->layout);
    if (unit->error) layout_read(arena, table, &unit->source, (Tokens){0}, &unit->layout);
    return unit;
}

void unit_free(Unit *unit) {
    Arena arena = unit->arena;
    arena_free(&arena);
}

const Views *unit_views(Unit *unit, bool first_only) {
    if (unit->views.count || unit->error) return &unit->views;

    Views views = views_make(&unit->arena, &unit->layout, first_only);
    array_each (view, &views)
        if ((*view)->error) unit->error = (*view)->error;
    if (!unit->error) unit->views = views;
    return &unit->views;
}

// A bare macro at the end of a line is taken to be a declaration of its own.
static bool ends_declaration(const Token *token) {
    if (token->kind == TOKEN_NAME) return text_is_capitals(token->text);
    return !token->text.length || token_among(token, "; ) { }");
}

static Depth depth_in(const Code *view, uint32_t offset) {
    const Token *tokens = view->tokens;
    int last = tokens_search(tokens, view->count, offset) - 1;
    if (!ends_declaration(&tokens[last])) return DEPTH_INNER;

    Depth depth = DEPTH_FILE;
    int open = token_opens(&tokens[last]) ? last : tokens[last].parent;
    for (; open >= 0; open = tokens[open].parent) {
        if (tokens[open].kind == TOKEN_ARM_OPEN) continue;
        if (!token_is(&tokens[open - 2], "extern")) return DEPTH_INNER;
        depth = DEPTH_LINKAGE;
    }
    return depth;
}

Depth views_depth_at(const Views *views, uint32_t offset) {
    Depth deepest = DEPTH_FILE;
    array_each (view, views) {
        Depth depth = depth_in(*view, offset);
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}
