// Walks the statements of a file's outline.
#include "names/declaration.h"

#include "macros/outside.h"
#include "macros/variant.h"
#include "syntax/expression.h"
#include "syntax/head.h"

typedef struct {
    Project *project;
    Arena *scratch, *lasting; // for one expansion, and for all
    Map *by_place;
    File *file;
    const Variant *variant;
    const Token *tokens;
    const Nest *nest;
    bool in_class, is_private;
} Reader;

static void read_list(Reader reader, const Statement *statement);

static const Nest *nest_with(const Reader *reader, const Nest *outer, Symbol *name) {
    Nest nest = {name, outer};
    return arena_keep(&reader->project->arena, nest);
}

static Declaration declaration_at(const Reader *reader, DeclaredKind kind, int name) {
    const Token *token = &reader->tokens[name];
    return (Declaration){.kind = kind,
                         .name = token->symbol,
                         .nest = reader->nest,
                         .file = reader->file,
                         .offset = token_origin(token),
                         .condition = token->arm->condition,
                         .in_class = reader->in_class};
}

// One that an earlier expansion has shown is kept again only if its type differs.
static void add(const Reader *reader, Declaration made) {
    Arena *arena = &reader->project->arena;
    Outline *outline = reader->file->outline;
    uintptr_t place[] = {(uintptr_t)made.name, made.offset};
    Declarations *same = map_entry(reader->lasting, reader->by_place, MAP_KEY(place), Declarations);
    array_each (known, same)
        if ((*known)->type.name == made.type.name && (*known)->kind == made.kind &&
            (*known)->has_body == made.has_body)
            return;

    Declaration *declaration = arena_keep(arena, made);
    if (same->count)
        declaration->condition = condition_and(&reader->project->symbols, made.condition,
                                               reader->variant->condition, NULL);
    if (made.has_body)
        *map_slot(arena, &outline->bodies, MAP_KEY(place)) =
            same->count && same->items[0]->has_body ? same->items[0] : declaration;
    array_push(reader->lasting, same, declaration);
    array_push(arena, &outline->all, declaration);

    Declarations *namesakes = map_entry(arena, &outline->by_name, MAP_KEY(made.name), Declarations);
    if (!namesakes->count) array_reserve(arena, namesakes, 1);
    if (!namesakes->count) array_push(arena, &made.name->declared_in, reader->file);
    array_push(arena, namesakes, declaration);
}

static void read_parameters(const Reader *reader, Declaration *function, int open) {
    Variables parameters = parameters_of(reader->scratch, reader->tokens, open);
    array_reserve(&reader->project->arena, &function->parameters, parameters.count);

    array_each (parameter, &parameters) {
        bool is_pack =
            range_has(reader->tokens, (Range){parameter->specifiers.begin, parameter->end}, "...");
        function->is_variadic |= is_pack;
        function->required += !is_pack && parameter->value.begin >= parameter->value.end;
        array_push(&reader->project->arena, &function->parameters, parameter->type);
    }
}

Type deduced_result(Project *project, const Token *tokens, Range body) {
    int at = body.begin;
    while (at < body.end && !token_is(&tokens[at], "return")) at++;

    const Token *name = &tokens[at + 1 + token_is(&tokens[at + 1], "::")];
    if (at == body.end || !name->symbol || !name->symbol->function || name[1].mark != '(')
        return (Type){0};
    if (name[1].partner < 0 || tokens[name[1].partner + 1].mark != ';') return (Type){0};

    const char *types = library_row(name->symbol->function->library)->status_types;
    return (Type){.name = symbol_of(&project->symbols, text_take_word(&types))};
}

// result: the type before the name, or after `->`, or else that of the first `return`
static Type result_of(const Reader *reader, Range head, Declarator declarator, const Body *body) {
    const Token *tokens = reader->tokens;
    Type type = type_of(tokens, (Range){head.begin, declarator.begin});
    if (!symbol_among(type.name, "auto")) return type;

    for (int i = declarator.open; i < head.end; i = token_skip(tokens, i))
        if (token_is(&tokens[i], "->"))
            return type_of(tokens, (Range){i + 1, skip_item(tokens, i + 1)});
    if (!body) return type;
    if (!tokens[body->range.begin].is_elided)
        return deduced_result(reader->project, tokens, body->range);

    const RegionList *regions =
        map_get(&reader->file->regions->by_brace, MAP_KEY(tokens[body->range.begin].begin));
    const Region *region = regions->items[0];
    return deduced_result(reader->project, reader->file->unit->views.items[region->view]->tokens,
                          region->tokens);
}

static void read_specifiers(const Reader *reader, Declaration *function, Range head) {
    const Token *tokens = reader->tokens;
    function->is_virtual = range_has(tokens, head, "virtual override final");
    function->is_static = range_has(tokens, head, "static");
    function->is_inline =
        reader->in_class || range_has(tokens, head,
                                      "inline __inline __inline__ __forceinline __forceinline__ "
                                      "template constexpr consteval");
    function->is_private =
        reader->is_private || (!reader->in_class && range_has(tokens, head, "static"));

    for (int i = head.begin; i < head.end; i = token_skip(tokens, i)) {
        function->is_inline |=
            tokens[i].kind == TOKEN_NAME && text_contains(tokens[i].text, "INLINE");
        function->runs_on_device |= marks_device_code(&tokens[i]);
        function->is_noexcept |=
            token_is(&tokens[i], "noexcept") && !token_is(&tokens[i + 2], "false");
    }
    function->runs_on_host =
        !range_has(tokens, head, "__device__ __global__") || range_has(tokens, head, "__host__");
}

// `void scale(v, n) float *v;`, whose body follows the declarations of its parameters
static bool is_old_style_definition(const Token *tokens, Range head, int open) {
    int close = tokens[open].partner;
    if (holds_parameters(tokens, open) || !ends_type(&tokens[close + 1])) return false;

    for (int i = open + 1; i < close; i++)
        for (int j = close + 2; j < head.end; j++)
            if (tokens[i].kind == TOKEN_NAME && tokens[i].symbol == tokens[j].symbol) return true;
    return false;
}

static void read_function(const Reader *reader, Range head, const Body *body) {
    const Token *tokens = reader->tokens;
    Declarator declarator = declarator_of(tokens, head);
    if (declarator.name < 0 || tokens[declarator.open].holds_statements) return;
    const Token *name = &tokens[declarator.name];
    if (token_is(name, "operator") && name[1].mark != '(') return;

    Declaration function = declaration_at(
        reader, name[-1].mark == '~' ? DECLARED_DESTRUCTOR : DECLARED_FUNCTION, declarator.name);
    for (int i = declarator.begin; i < declarator.name; i = skip_item(tokens, i))
        if (tokens[i].kind == TOKEN_NAME)
            function.nest = nest_with(reader, function.nest, tokens[i].symbol);
    if (reader->in_class && range_has(tokens, head, "friend")) {
        function.in_class = false;
        function.nest = reader->nest ? reader->nest->outer : NULL;
    }

    function.type = result_of(reader, head, declarator, body);
    function.has_body = body || is_old_style_definition(tokens, head, declarator.open);
    if (body && tokens[body->range.begin].is_elided)
        function.brace = tokens[body->range.begin].begin;
    read_specifiers(reader, &function, head);
    read_parameters(reader, &function, declarator.open);
    add(reader, function);
}

// Of `void start(), stop();` each.
static Declaration prototype_of(const Reader *reader, const Variable *variable) {
    Declaration function = declaration_at(reader, DECLARED_FUNCTION, variable->name);
    function.type = variable->type;
    read_specifiers(reader, &function, variable->specifiers);
    read_parameters(reader, &function, variable->name + 1);
    return function;
}

static void read_simple(const Reader *reader, const Statement *statement) {
    const Token *tokens = reader->tokens;
    Variables variables = variables_of(reader->scratch, statement);

    // `void A::f();` and `Buffer(int);` have no plain name after a type
    if (variables.count ? variables.items->is_function && !variables.items->is_alias
                        : reader->in_class) {
        if (!variables.count || !starts_statement(statement->body->code, variables.items->name))
            read_function(reader, statement->range, NULL);
        for (size_t i = 1; i < variables.count; i++)
            if (variables.items[i].is_function)
                add(reader, prototype_of(reader, &variables.items[i]));
        return;
    }

    array_each (variable, &variables) {
        Declaration made = declaration_at(
            reader, variable->is_alias ? DECLARED_ALIAS : DECLARED_VARIABLE, variable->name);
        made.type = variable->type;

        // static auto wipe = [](void *p) { ... };
        const Body *lambda = statement->nested;
        if (lambda && lambda->kind == BODY_LAMBDA && lambda->name == variable->name) {
            made.kind = DECLARED_FUNCTION;
            made.has_body = made.is_variadic = made.runs_on_host = true;
            made.type = deduced_result(reader->project, tokens, lambda->range);
        }
        if (!token_among(&tokens[variable->name - 1], "struct class union enum")) add(reader, made);
    }
}

// class: ('class' | 'struct' | 'union') decoration* NAME ['final'] [':' base (',' base)*]
static void read_class(Reader reader, const Statement *statement) {
    const Token *tokens = reader.tokens;
    Range head = statement->range;
    int name = -1;
    int at = head.begin;
    for (; at < head.end && tokens[at].mark != ':'; at = skip_item(tokens, at)) {
        if (tokens[at].kind == TOKEN_KEYWORD) name = -1;
        if (tokens[at].kind == TOKEN_NAME && !token_is(&tokens[at], "final")) name = at;
    }

    if (name >= 0) {
        Declaration made = declaration_at(&reader, DECLARED_CLASS, name);
        for (; at < head.end; at = skip_item(tokens, at))
            if (tokens[at].kind == TOKEN_NAME && !token_is(&tokens[skip_item(tokens, at)], "::"))
                array_push(&reader.project->arena, &made.bases, tokens[at].symbol);
        add(&reader, made);
        reader.nest = nest_with(&reader, reader.nest, tokens[name].symbol);
    }
    reader.in_class = true;
    read_list(reader, statement->inner);
}

// namespace: 'namespace' [NAME ('::' NAME)*]
static void read_namespace(Reader reader, const Statement *statement) {
    const Nest *outer = reader.nest;
    for (int i = statement->range.begin; i < statement->range.end; i++) {
        const Token *token = &reader.tokens[i];
        if (token->kind == TOKEN_NAME && token_among(&token[-1], "namespace ::"))
            reader.nest = nest_with(&reader, reader.nest, token->symbol);
    }
    reader.is_private |= reader.nest == outer;
    read_list(reader, statement->inner);
}

static void read_head(const Reader *reader, const Statement *statement) {
    const Body *body = statement->nested;
    if (body && body->kind == BODY_FUNCTION)
        read_function(reader, statement->range, body);
    else if (range_has(reader->tokens, statement->range, "namespace"))
        read_namespace(*reader, statement);
    else if (range_has(reader->tokens, statement->range, "class struct union"))
        read_class(*reader, statement);
    else if (!range_has(reader->tokens, statement->range, "enum"))
        read_list(*reader, statement->inner);
}

// `EXTERN_C(void start();)`, where the project does not define the macro
static void read_macro_arguments(const Reader *reader, const Statement *statement) {
    for (const Body *body = statement->nested; body; body = body->sibling)
        if (body->kind == BODY_ARGUMENT && body->range.begin == statement->range.begin + 2)
            read_list(*reader, body->root->inner);
}

static void read_list(Reader reader, const Statement *statement) {
    for (; statement; statement = statement->sibling) {
        read_macro_arguments(&reader, statement);
        if (statement->kind == STATEMENT_HEAD) read_head(&reader, statement);
        if (statement->kind == STATEMENT_SIMPLE) read_simple(&reader, statement);
        if (statement->kind == STATEMENT_ARMS || statement->kind == STATEMENT_ARM)
            read_list(reader, statement->inner);
    }
}

const Outline *outline_of(Project *project, File *file) {
    if (file->outline) return file->outline;
    file->outline = arena_new(&project->arena, Outline, 1);

    Arena scratch = {0};
    Map by_place = {0};
    Scope *scope = scope_hold_own(&scratch, project, file);
    const Regions *regions = regions_of(project, file);
    array_each (region, &regions->all) {
        if (!(*region)->is_outline) continue;
        Variants each = variants_of_region(scope, *region);
        each.purpose = FOR_DECLARATIONS;
        while (variants_next(&each)) {
            const Code *code = each.current.code;
            Reader reader = {project,       &each.current_arena, &scratch, &by_place, file,
                             &each.current, code->tokens,        NULL,     false,     false};
            read_list(reader, code->bodies.items[0]->root->inner);
        }
    }
    scope_release(scope);
    arena_free(&scratch);
    return file->outline;
}

Declaration *declaration_of_local(Arena *scratch, const Scope *scope, const Local *local) {
    Reader reader = {.project = scope->project,
                     .scratch = scratch,
                     .file = scope->file,
                     .tokens = local->body->code->tokens};
    Declaration function = prototype_of(&reader, &local->variable);
    return arena_keep(&scope->project->arena, function);
}

Declaration *declaration_of_body(Project *project, File *file, const Body *body) {
    if (body->name < 0) return NULL;
    const Token *name = &body->code->tokens[body->name];
    uintptr_t place[] = {(uintptr_t)name->symbol, token_origin(name)};
    return map_get(&outline_of(project, file)->bodies, MAP_KEY(place));
}
