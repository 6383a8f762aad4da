// Runs the stages of syntax/ over one file, and lists what it declares.
#include "syntax/unit.h"

#include "syntax/expression.h"
#include "syntax/view.h"

static void read_macros(Unit *unit) {
    Arena *arena = &unit->arena;
    array_each (directive, &unit->layout.directives) {
        if (directive->kind != DIRECTIVE_DEFINE && directive->kind != DIRECTIVE_UNDEF) continue;
        void **slot = map_slot(arena, &unit->macros_by_name, directive->name);
        if (!*slot) *slot = arena_new(arena, Macros, 1);
        Macros *same_name = *slot;
        // A new definition ends an old one as an #undef does, but only where both are compiled.
        for (size_t i = same_name->count; i-- > 0;) {
            Macro *old = same_name->items[i];
            if (old->undefined_at != UINT32_MAX) break;
            if (arm_encloses(directive->arm, old->directive->arm))
                old->undefined_at = directive->begin;
        }
        if (directive->kind == DIRECTIVE_UNDEF) continue;
        Macro *macro = macro_read(arena, unit, directive);
        array_push(arena, same_name, macro);
        array_push(arena, &unit->macros, macro);
    }
}

// head: ('namespace' | 'class' | ...) attribute* NAME ('::' NAME)* [arguments] ['final'] [':'
// bases]
static Text name_in_head(const Token *tokens, Range head) {
    Text name = {"", 0};
    for (int i = head.begin; i < head.end && tokens[i].mark != ':'; i = skip_item(tokens, i)) {
        if (token_among(&tokens[i], "namespace class struct union extern")) name.length = 0;
        if (tokens[i].kind == TOKEN_NAME && !token_is(&tokens[i], "final")) name = tokens[i].text;
    }
    return name;
}

static Text owner_of(const Token *tokens, Declarator declarator) {
    Text owner = name_in_head(tokens, (Range){declarator.begin, declarator.name});
    const Statement *statement = tokens[declarator.name].statement;
    for (statement = statement->declarative ? statement->parent : NULL; statement && !owner.length;
         statement = statement->parent)
        if (statement->kind == STATEMENT_HEAD) owner = name_in_head(tokens, statement->range);
    return owner;
}

static void add_declaration(Unit *unit, Declaration declaration) {
    Arena *arena = &unit->arena;
    const Token *name = &declaration.code->tokens[declaration.declarator.name];
    void **slot = map_slot(arena, &unit->declarations_by_name, name->text);
    if (!*slot) *slot = arena_new(arena, Declarations, 1);
    if (!name->statement) return;
    declaration.unit = unit;
    declaration.owner = owner_of(declaration.code->tokens, declaration.declarator);
    Declaration *kept = arena_new(arena, Declaration, 1);
    *kept = declaration;
    array_push(arena, (Declarations *)*slot, kept);
}

// trailing: '(' parameters ')' ... '->' type
static Range result_type(const Token *tokens, Range before, Range after) {
    for (int i = after.begin; i < after.end && tokens[i].mark != ':'; i = token_skip(tokens, i))
        if (token_is(&tokens[i], "->")) return (Range){i + 1, after.end};
    return before;
}

// `T f(x)` declares a function; `f(x)` and `a || f(x)` call one.
static bool follows_type(const Token *tokens, Range head, Declarator declarator) {
    const Token *before = &tokens[declarator.begin - 1];
    return declarator.begin > head.begin &&
           (before->kind != TOKEN_MARK || token_among(before, "* & && > >> >>> ) ] } , ..."));
}

static void add_function(Unit *unit, const Statement *head, const Body *body) {
    const Code *code = head->body->code;
    Declarator declarator = declarator_of(code->tokens, head->range);
    if (declarator.name < 0) return;
    // A constructor has no result type. Nor has a macro that is given statements: `EACH(a; b) {`.
    bool is_defined = body && !code->tokens[declarator.open].holds_statements;
    if (!is_defined && !follows_type(code->tokens, head->range, declarator)) return;
    bool is_member = head->in_class || declarator.begin < declarator.name;
    Range type = result_type(code->tokens, (Range){head->range.begin, declarator.begin},
                             (Range){declarator.open, head->range.end});
    add_declaration(unit, (Declaration){.code = code,
                                        .declarator = declarator,
                                        .type = type,
                                        .body = body,
                                        .is_member = is_member,
                                        .is_scoped = is_member || head->in_namespace});
}

static void add_lambda(Unit *unit, const Body *body) {
    const Token *tokens = body->code->tokens;
    int open = token_skip(tokens, body->head.begin);
    Declarator declarator = {body->name, body->name, tokens[open].mark == '(' ? open : -1};
    add_declaration(unit, (Declaration){.code = body->code,
                                        .declarator = declarator,
                                        .type = result_type(tokens, (Range){0, 0}, body->head),
                                        .body = body,
                                        .is_scoped = true});
}

// alias: 'typedef' type NAME | ('using' | 'namespace') NAME '=' type
static bool add_alias(Unit *unit, const Statement *statement) {
    const Code *code = statement->body->code;
    Range range = statement->range;
    const Token *first = &code->tokens[range.begin];
    if (!token_among(first, "typedef using namespace")) return false;
    bool is_using = !token_is(first, "typedef");
    int name = is_using ? range.begin + 1 : range.end - 1;
    Range type = is_using ? (Range){name + 2, range.end} : (Range){range.begin + 1, name};
    if (code->tokens[name].kind == TOKEN_NAME && (!is_using || first[2].mark == '='))
        add_declaration(unit,
                        (Declaration){.code = code,
                                      .declarator = {name, name, -1},
                                      .type = type,
                                      .is_alias = true,
                                      .is_member = statement->in_class && statement->declarative});
    return true;
}

// Inside a function, only these words tell a prototype from a variable or a product.
static bool is_local_prototype(const Statement *statement) {
    const Token *first = &statement->body->code->tokens[statement->range.begin];
    return token_is(first, "extern") || (token_is(first, "void") && first[1].kind == TOKEN_NAME);
}

static void read_declarations(Unit *unit, const Code *code) {
    array_each (each, &code->bodies) {
        const Body *body = *each;
        if (body->kind == BODY_FUNCTION) add_function(unit, body->host, body);
        if (body->kind == BODY_LAMBDA && body->name >= 0) add_lambda(unit, body);
        array_each (statement, &body->statements)
            if ((*statement)->kind == STATEMENT_SIMPLE && !add_alias(unit, *statement) &&
                ((*statement)->declarative || is_local_prototype(*statement)))
                add_function(unit, *statement, NULL);
    }
}

static const char *read_stages(Tokenizer *tokenizer, Unit *unit) {
    Arena *arena = &unit->arena;
    Tokens tokens = {0};
    const char *error = tokenize(tokenizer, arena, &unit->source, &tokens);
    if (!error) error = layout_read(arena, &unit->source, tokens, &unit->layout);
    if (error) return error;
    Views views = views_make(arena, &unit->layout);
    array_each (view, &views) {
        const Code *code = code_parse(arena, *view, NULL);
        if (code->error) return code->error;
        array_push(arena, &unit->views, code);
    }
    array_each (view, &unit->views) read_declarations(unit, *view);
    read_macros(unit);
    return NULL;
}

Unit *unit_read(Tokenizer *tokenizer, const char *path, Text text) {
    Arena arena = {0};
    Unit *unit = arena_new(&arena, Unit, 1);
    unit->source = source_make(&arena, arena_copy(&arena, path, strlen(path)),
                               (Text){arena_copy(&arena, text.bytes, text.length), text.length});
    unit->arena = arena;
    unit->error = read_stages(tokenizer, unit);
    if (unit->error)
        *unit = (Unit){.arena = unit->arena, .source = unit->source, .error = unit->error};
    return unit;
}

void unit_free(Unit *unit) {
    if (!unit) return;
    Arena arena = unit->arena;
    arena_free(&arena);
}

static Depth depth_in(const Code *code, uint32_t offset) {
    const Token *tokens = code->tokens;
    int next = code_token_at(code, offset);
    const Token *before = &tokens[next - 1];
    // Inside a declaration. A bare macro at the end of a line is taken to be one of its own.
    if (before->statement && before->mark != ')' && before->mark != '}' &&
        !text_is_capitals(before->text))
        return DEPTH_INNER;
    Depth depth = DEPTH_FILE;
    for (int open = token_opens(before) ? next - 1 : before->parent; open >= 0;
         open = tokens[open].parent) {
        if (tokens[open].kind == TOKEN_ARM_OPEN) continue;
        if (!token_is(&tokens[open - 2], "extern")) return DEPTH_INNER;
        depth = DEPTH_LINKAGE;
    }
    return depth;
}

Depth unit_depth_at(const Unit *unit, uint32_t offset) {
    Depth deepest = DEPTH_FILE;
    array_each (view, &unit->views) {
        Depth depth = depth_in(*view, offset);
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}
