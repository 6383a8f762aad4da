// Declarations by their shape alone. Each function's grammar stands above it.
#include "syntax/variable.h"

#include "syntax/expression.h"
#include "syntax/head.h"

static bool is_builtin_type(const Token *token) {
    return token->kind == TOKEN_KEYWORD && ends_type(token) &&
           !token_among(token, "const volatile");
}

static bool is_specifier(const Token *token) {
    return token_among(token, "const constexpr class enum explicit extern friend inline mutable "
                              "register static struct thread_local typedef typename union virtual "
                              "volatile __inline __inline__ __restrict __restrict__ __extension__");
}

// attribute: '[[' ... ']]' | WORD '(' ... ')' | 'template' '<' ... '>'      Returns its end, or 0.
static int attribute_end(const Token *tokens, int at) {
    if (tokens[at].mark == '[' && tokens[at + 1].mark == '[') return token_skip(tokens, at);
    if (token_is(&tokens[at], "template") && tokens[at + 1].mark == '<')
        return skip_item(tokens, at);
    return tokens[at + 1].mark == '(' && is_attribute(&tokens[at]) ? token_skip(tokens, at + 1) : 0;
}

// Of several names in a type, those that look like macros or CUDA's specifiers give way.
static bool is_better_name(const Token *token, const Symbol *best) {
    if (!best || token_is(&token[-1], "::")) return true;
    bool is_decoration = text_is_capitals(token->text) || text_starts_with(token->text, "__");
    return !best->status_type &&
           (!is_decoration || text_is_capitals(best->text) || text_starts_with(best->text, "__"));
}

Type type_of(const Token *tokens, Range range) {
    Type type = {0};
    for (int i = range.begin, next = 0; i < range.end; i = next) {
        const Token *token = &tokens[i];
        next = attribute_end(tokens, i);
        if (next) continue;

        next = skip_item(tokens, i);
        type.is_pointer |= token->mark == '*';
        type.is_reference |= token->mark == '&' || token_is(token, "&&");
        type.is_const |= token_is(token, "const");
        if (token->kind != TOKEN_NAME && !is_builtin_type(token)) continue;
        if (!is_better_name(token, type.name)) continue;

        type.qualifier = token_is(&token[-1], "::") ? type.name : NULL;
        type.name = token->symbol;
        type.argument = NULL;
        for (int j = i + 2; j < next && !token_among(&tokens[j], ", <"); j++)
            if (tokens[j].kind == TOKEN_NAME) type.argument = tokens[j].symbol;
    }
    return type;
}

static bool follows_declarator(const Token *tokens, int at, int end) {
    return at >= end || (tokens[at].mark && strchr("=,({[:", tokens[at].mark)) ||
           is_attribute(&tokens[at]);
}

// '(' [CONVENTION] '*' NAME ')' ('(' | '[')      Returns the name, or -1.
static int pointer_name(const Token *tokens, int open) {
    int close = tokens[open].partner;
    bool is_pointer = close > open && close - open <= 4 && tokens[close - 2].mark == '*' &&
                      tokens[close - 1].kind == TOKEN_NAME &&
                      token_among(&tokens[close + 1], "( [");
    return is_pointer ? close - 1 : -1;
}

// declaration: (attribute | specifier | type)+ ('*' | '&')* NAME ...      Returns the name, or -1.
static int first_name(const Token *tokens, Range range) {
    bool has_type = false;
    for (int i = range.begin, next = 0; i < range.end; i = next) {
        const Token *token = &tokens[i];
        next = attribute_end(tokens, i);
        if (next) continue;

        next = skip_item(tokens, i);
        if (token->kind == TOKEN_NAME) {
            bool is_plain = next == i + 1 && !token_is(&token[-1], "::");
            if (has_type && is_plain && follows_declarator(tokens, next, range.end)) return i;
            has_type = true;
        } else if (token_among(token, "decltype __typeof__")) {
            next = token_skip(tokens, next);
            has_type = true;
        } else if (token->kind == TOKEN_KEYWORD) {
            if (!is_builtin_type(token) && !is_specifier(token)) return -1;
            has_type |= is_builtin_type(token);
        } else if (token->mark == '(') {
            return has_type ? pointer_name(tokens, i) : -1;
        } else if (!token_is(token, "::") && !token_is(&token[-1], "extern") &&
                   !(has_type && token_among(token, "* & && ..."))) {
            return -1;
        }
    }
    return -1;
}

// rest: ('[' ... ']' | attribute)* ['=' value | '(' ... ')' | '{' ... '}']
static Variable read_declarator(const Token *tokens, Range specifiers, int name, int limit) {
    Variable variable = {
        .specifiers = specifiers, .name = name, .type = type_of(tokens, specifiers)};
    bool is_pointer = tokens[name + 1].mark == ')' && name + 1 < limit;
    variable.type.is_pointer |= is_pointer || tokens[name + 1].mark == '[';

    int at = name + 1 + is_pointer;
    for (; at < limit && tokens[at].mark != ','; at = skip_item(tokens, at)) {
        if (variable.value.end) continue;
        if (tokens[at].mark == '=') variable.value = (Range){at + 1, -1};
    }
    variable.end = at < limit ? at : limit;
    if (variable.value.end) variable.value.end = variable.end;

    const Token *open = &tokens[name + 1];
    if (name + 1 < limit && (open->mark == '(' || open->mark == '{') && open->partner > name)
        variable.value = (Range){name + 2, open->partner};
    return variable;
}

// `ok && f(x)`, `n < m && k > 0` and `TIMER cudaFree(p)` only look like declarations.
static bool is_expression(const Statement *statement, const Token *tokens, int name) {
    const Token *first = &tokens[statement->range.begin];
    const Token *after = &tokens[name + 1];
    if (statement->kind == STATEMENT_TEST) return !token_among(after, "= { :");
    if (after->mark == '(' && tokens[name].symbol->function && text_is_capitals(first->text) &&
        !statement->declarative)
        return true;

    bool is_surely_type = statement->declarative || first->kind == TOKEN_KEYWORD ||
                          (first->symbol && first->symbol->status_type);
    return !is_surely_type && token_among(after, "( )") && token_among(&tokens[name - 1], "* & &&");
}

// alias: ('using' | 'namespace') NAME '=' type
static bool read_alias(const Token *tokens, Range range, Variable *alias) {
    const Token *first = &tokens[range.begin];
    if (token_is(first, "template")) first = &tokens[skip_item(tokens, range.begin)];
    if (!token_among(first, "using namespace") || first[1].kind != TOKEN_NAME ||
        first[2].mark != '=')
        return false;

    int name = (int)(first - tokens) + 1;
    Range type = {name + 2, range.end};
    *alias = (Variable){type, name, {0, 0}, range.end, type_of(tokens, type), true, false};
    return name < range.end;
}

Variables variables_of(Arena *arena, const Statement *statement) {
    const Token *tokens = statement->body->code->tokens;
    Range range = statement->range;
    Variables found = {0};
    if (statement->kind != STATEMENT_SIMPLE && statement->kind != STATEMENT_TEST) return found;

    Variable alias;
    if (read_alias(tokens, range, &alias)) array_push(arena, &found, alias);
    int name = found.count ? -1 : first_name(tokens, range);
    if (name < 0 || is_expression(statement, tokens, name)) return found;

    Range specifiers = {range.begin, name};
    while (name < range.end && tokens[name].kind == TOKEN_NAME) {
        Variable variable = read_declarator(tokens, specifiers, name, range.end);
        if (found.count) variable.type.is_pointer = tokens[name - 1].mark == '*';
        variable.is_alias = token_is(&tokens[range.begin], "typedef");
        variable.is_function = tokens[name + 1].mark == '(' && tokens[name + 1].partner > name &&
                               (statement->declarative || holds_parameters(tokens, name + 1) ||
                                token_among(&tokens[range.begin], "extern void"));
        array_push(arena, &found, variable);

        for (name = variable.end + 1; name < range.end && token_among(&tokens[name], "* & const");)
            name++;
    }
    return found;
}

Variables parameters_of(Arena *arena, const Token *tokens, int open) {
    Variables found = {0};
    int close = tokens[open].partner;
    if (close == open + 2 && token_is(&tokens[open + 1], "void")) return found;

    for (int begin = open + 1, end = 0; begin < close; begin = end + 1) {
        int sign = -1;
        for (end = begin; end < close && tokens[end].mark != ','; end = skip_item(tokens, end))
            if (tokens[end].mark == '=' && sign < 0) sign = end;
        if (end > close) end = close;

        int name = first_name(tokens, (Range){begin, end});
        Range type = {begin, sign < 0 ? end : sign};
        Variable unnamed = {type,  -1,   {type.end + 1, end}, end, type_of(tokens, type),
                            false, false};
        array_push(arena, &found,
                   name < 0 ? unnamed : read_declarator(tokens, (Range){begin, name}, name, end));
    }
    return found;
}

static int scope_end_of(const Statement *statement) {
    const Body *body = statement->body;
    const Statement *parent = statement->parent;
    bool is_in_header = parent->start == statement || parent->test == statement;
    if (is_in_header && parent->sibling) return parent->sibling->range.begin;

    const Token *tokens = body->code->tokens;
    int open = tokens[statement->range.begin].parent;
    while (open >= body->range.begin && tokens[open].mark != '{') open = tokens[open].parent;
    bool is_closed = open >= body->range.begin && tokens[open].partner >= 0;
    return is_closed ? tokens[open].partner : body->range.end;
}

static void add_locals(Arena *arena, Locals *locals, const Body *body) {
    int open = body_parameters(body);
    Variables parameters =
        open < 0 ? (Variables){0} : parameters_of(arena, body->code->tokens, open);
    for (size_t i = 0; i < parameters.count; i++) {
        Local local = {.variable = parameters.items[i],
                       .body = body,
                       .parameter = (int)i,
                       .scope_end = body->range.end};
        if (local.variable.name >= 0) array_push(arena, &locals->all, local);
    }

    array_each (each, &body->statements) {
        const Statement *statement = *each;
        Variables variables =
            statement->declarative ? (Variables){0} : variables_of(arena, statement);
        array_each (variable, &variables) {
            Local local = {.variable = *variable,
                           .body = body,
                           .parameter = -1,
                           .scope_end = scope_end_of(statement)};
            for (const Body *nested = statement->nested; nested; nested = nested->sibling)
                if (nested->kind == BODY_LAMBDA && nested->name == variable->name)
                    local.lambda = nested;
            array_push(arena, &locals->all, local);
        }
    }
}

static int compare_locals(const void *a, const void *b) {
    return ((const Local *)a)->variable.name - ((const Local *)b)->variable.name;
}

void locals_find(Arena *arena, Code *code) {
    Locals *locals = code->locals = arena_new(arena, Locals, 1);
    locals->meant = arena_new(arena, const Local *, code->count);
    array_each (body, &code->bodies) add_locals(arena, locals, *body);
    if (!locals->all.count) return;
    array_sort(&locals->all, compare_locals);

    Local *next = locals->all.items;
    const Local *end = next + locals->all.count;
    for (int i = 0; i < code->count; i++) {
        const Token *token = &code->tokens[i];
        Symbol *symbol = token->symbol;
        if (token->kind != TOKEN_NAME) continue;
        while (symbol->binding && symbol->binding->scope_end <= i)
            symbol->binding = symbol->binding->hidden;

        // Two declarations in one block stand in different #if arms, and are one variable.
        for (; next < end && next->variable.name == i; next++) {
            if (symbol->binding && symbol->binding->scope_end == next->scope_end) continue;
            next->hidden = symbol->binding;
            symbol->binding = next;
        }

        if (!symbol->binding || token_among(&token[-1], ". -> ::")) continue;
        locals->meant[i] = symbol->binding;
        array_push(arena, &symbol->binding->mentions, i);
    }
    array_each (local, &locals->all) code->tokens[local->variable.name].symbol->binding = NULL;
}

bool declares_local(const Code *code, int token) {
    const Local *local = local_at(code, token);
    if (!local) return false;
    if (local->variable.name == token) return true;

    Local key = {.variable.name = token};
    const Locals *locals = code->locals;
    return bsearch(&key, locals->all.items, locals->all.count, sizeof key, compare_locals) != NULL;
}

size_t local_mention_from(const Local *local, int token) {
    size_t low = 0;
    size_t high = local->mentions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (local->mentions.items[middle] < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
