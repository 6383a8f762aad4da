// Reads the head of a body, and its locals and labels.
#include "checks/enclosure.h"

#include "names/visible.h"
#include "syntax/expression.h"
#include "syntax/head.h"
#include "syntax/parse.h"

Views views_parsed(Arena *arena, Project *project, File *file) {
    Views parsed = {0};
    const Views *views = file_views(project, file);
    array_each (view, views) {
        Tokens run = code_start(arena, (size_t)(*view)->count);
        for (int i = 0; i < (*view)->count; i++) array_push(arena, &run, (*view)->tokens[i]);
        array_push(arena, &parsed, code_parse(arena, run, BODY_FILE));
    }
    return parsed;
}

static bool is_extern_c(const Body *body) {
    const Token *tokens = body->code->tokens;
    for (int open = tokens[body->head.begin].parent; open >= 0; open = tokens[open].parent)
        if (token_is(&tokens[open - 1], "\"C\"")) return true;
    return range_has(tokens, body->head, "\"C\"");
}

// `static` stands only on the declaration in the class.
static void read_class(Scope *scope, const Body *body, Enclosure *enclosure) {
    const Declaration *function = declaration_of_body(scope->project, scope->file, body);
    if (!function || !owner_of(function) || !is_class(scope, owner_of(function))) return;

    enclosure->owner = owner_of(function);
    Declarations members = visible_members(scope, function->name, enclosure->owner);
    array_each (each, &members) enclosure->is_static |= (*each)->is_static;
}

static void read_head(Scope *scope, const Body *body, Enclosure *enclosure) {
    const Token *tokens = body->code->tokens;
    Declarator declarator = declarator_of(tokens, body->head);
    if (body->kind != BODY_FUNCTION || declarator.name < 0) return;

    enclosure->result = type_of(tokens, (Range){body->head.begin, declarator.begin});
    enclosure->is_destructor = tokens[declarator.name - 1].mark == '~';
    enclosure->is_operator = range_has(tokens, body->head, "operator");
    enclosure->is_const = range_has(tokens, (Range){declarator.open, body->head.end}, "const");
    enclosure->is_extern_c = is_extern_c(body);
    read_class(scope, body, enclosure);
}

Enclosure enclosure_of(Arena *arena, Scope *scope, const Body *body) {
    const Token *tokens = body->code->tokens;
    Enclosure enclosure = {.begin = tokens[body->range.begin].begin,
                           .end = tokens[body->range.end - 1].end,
                           .is_lambda = body->kind == BODY_LAMBDA};
    read_head(scope, body, &enclosure);
    for (int i = body->head.begin; i < body->range.end; i++)
        if (declares_local(body->code, i)) array_push(arena, &enclosure.locals, tokens[i].symbol);

    array_each (each, &body->statements)
        if ((*each)->kind == STATEMENT_LABEL && !enclosure.first_label)
            enclosure.first_label = tokens[(*each)->range.begin].begin;
    return enclosure;
}

uint32_t loop_around(const Statement *statement) {
    for (; statement; statement = statement->parent)
        if (statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_DO ||
            statement->kind == STATEMENT_SWITCH)
            return statement->body->code->tokens[statement->range.begin].begin;
    return 0;
}
