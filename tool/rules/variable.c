// Follows a stored status to its next use.
#include "rules/variable.h"

#include "rules/mention.h"
#include "syntax/expression.h"

bool variable_is_declared_at(Scope *scope, const Code *code, int name) {
    const Token *tokens = code->tokens;
    const Statement *statement = tokens[name].statement;
    if (name == statement->range.begin) return false;
    if (ends_type(&tokens[name - 1])) return !starts_statement(scope, code, name);
    const Token *first = &tokens[statement->range.begin]; // `cudaError_t a, b`
    return tokens[name - 1].mark == ',' && token_group(tokens, name) < 0 && ends_type(first) &&
           ends_type(&first[1]);
}

// The names that a body's macros take from the code around them.
typedef struct {
    Map names;
    bool any;   // a macro is unknown
    bool jumps; // a macro has a `goto`, which the statement tree cannot follow
    int first_label;
} Hidden;

static void add_hidden(Scope *scope, Hidden *hidden, const Code *code, int token) {
    static const char visited = 0;
    Macros macros = scope_macros_at(scope, code, token);
    array_each (macro, &macros) {
        void **note = scope_note(scope, &visited, *macro, (uintptr_t)hidden);
        if (*note || !scope_enter(scope)) continue;
        *note = hidden;
        const Code *body = macro_code(*macro);
        Map locals = {0};
        for (int i = 0; i < body->count; i++) {
            const Token *each = &body->tokens[i];
            hidden->jumps |= token_is(each, "goto");
            if (each->kind != TOKEN_NAME || !each->statement ||
                macro_parameter(*macro, each->text) >= 0)
                continue;
            if (variable_is_declared_at(scope, body, i))
                *map_slot(scope->arena, &locals, each->text) = hidden;
            if (!map_get(&locals, each->text))
                *map_slot(scope->arena, &hidden->names, each->text) = hidden;
            add_hidden(scope, hidden, body, i);
        }
        scope_leave(scope);
    }
}

// `CHECK_STATUS;` or `CHECK_STATUS("step");`, which can only work by naming a variable itself.
static bool is_unknown_bare_macro(Scope *scope, const Code *code, int token) {
    const Token *name = &code->tokens[token];
    Range range = name->statement->range;
    int length = range.end - range.begin;
    return token == range.begin && name->statement->kind == STATEMENT_SIMPLE &&
           text_is_capitals(name->text) && macro_parameter(code->macro, name->text) < 0 &&
           (length == 1 || (name[1].mark == '(' &&
                            (length == 3 || (length == 4 && name[2].kind == TOKEN_LITERAL)))) &&
           !scope_macros(scope, name->text)->count;
}

static bool is_read_by_macro(Scope *scope, const Body *body, Text name) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (!*note) {
        Hidden *hidden = *note = arena_new(scope->arena, Hidden, 1);
        hidden->first_label = body->range.end;
        array_each (each, &body->statements)
            if ((*each)->kind == STATEMENT_LABEL && (*each)->range.begin < hidden->first_label)
                hidden->first_label = (*each)->range.begin;
        for (int i = body->range.begin; i < body->range.end; i++) {
            const Token *token = &body->code->tokens[i];
            if (token->kind != TOKEN_NAME || !token->statement) continue;
            hidden->any |= is_unknown_bare_macro(scope, body->code, i);
            add_hidden(scope, hidden, body->code, i);
        }
    }
    const Hidden *hidden = *note;
    return hidden->any || map_get(&hidden->names, name) ||
           (hidden->jumps &&
            mentions_in(scope, body->code, name, (Range){hidden->first_label, body->range.end})
                .count);
}

typedef struct {
    int declaration; // -1 if the variable is no plain local
    Range reach;     // where its name means it
} Local;

static bool has_lasting_storage(const Token *tokens, int name) {
    const Statement *statement = tokens[name].statement;
    for (int i = statement->range.begin; statement->kind != STATEMENT_HEAD && i < name; i++)
        if (token_among(&tokens[i], "static extern volatile thread_local __shared__")) return true;
    return statement->declarative && statement->kind != STATEMENT_HEAD;
}

static bool is_marked_unused(const Token *tokens, int name) {
    const Statement *statement = tokens[name].statement;
    int end = find_mark(tokens, (Range){name, statement->range.end}, '=');
    for (int i = statement->range.begin; statement->kind != STATEMENT_HEAD && i < end; i++)
        if (token_among(&tokens[i], "maybe_unused unused __unused__")) return true;
    return tokens[statement->range.begin - 1].mark == ')' &&
           token_among(&tokens[statement->range.begin - 3], "unused __unused__");
}

static Range reach_of(const Body *body, int declaration) {
    const Token *tokens = body->code->tokens;
    int open = tokens[declaration].parent;
    while (open >= body->range.begin && tokens[open].mark != '{') open = tokens[open].parent;
    bool closed = open >= body->range.begin && tokens[open].partner >= 0;
    return (Range){declaration, closed ? tokens[open].partner : body->range.end};
}

static Local find_local(Scope *scope, const Code *code, int name) {
    const Token *tokens = code->tokens;
    const Body *body = tokens[name].statement->body;

    // The declarations alone are kept, or each of many assignments would pass all the others.
    static const char question = 0;
    void **note = scope_note(scope, &question, body, text_hash(tokens[name].text));
    if (!*note) {
        Mentions *declarations = *note = arena_new(scope->arena, Mentions, 1);
        Mentions all =
            mentions_in(scope, code, tokens[name].text, (Range){body->head.begin, body->range.end});
        array_each (each, &all)
            if (variable_is_declared_at(scope, code, each->token))
                array_push(scope->arena, declarations, *each);
    }
    Mentions before = mentions_within(*note, (Range){0, name + 1});
    for (size_t i = before.count; i-- > 0;) {
        int declaration = before.items[i].token;
        Range reach = reach_of(body, declaration);
        if (range_holds(reach, name))
            return (Local){has_lasting_storage(tokens, declaration) ? -1 : declaration, reach};
    }
    return (Local){-1, {0, 0}};
}

// Whether something may read the variable at a time that the flow of the body does not show.
static bool escapes(Scope *scope, const Code *code, Local local, const Body *body) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, (uint64_t)local.declaration);
    if (*note) return *(bool *)*note;
    bool *result = *note = arena_new(scope->arena, bool, 1);
    Text name = code->tokens[local.declaration].text;
    Mentions mentions =
        mentions_in(scope, code, name, (Range){local.declaration + 1, local.reach.end});
    array_each (mention, &mentions) {
        const Token *token = &code->tokens[mention->token];
        const Statement *outer = token->statement;
        *result |= outer->body != body;
        while (outer && outer->kind != STATEMENT_CATCH) outer = outer->parent;
        *result |= outer || token[-1].mark == '&' ||
                   (token[-1].mark == '=' && token[-3].mark == '&') ||
                   (token_opens(&token[-1]) && token[-2].kind == TOKEN_NAME &&
                    token[-3].kind == TOKEN_NAME);
    }
    return *result |= is_read_by_macro(scope, body, name);
}

typedef struct {
    Scope *scope;
    const Code *code;
    Local local;
    Use seen; // USE_READ, USE_ASSERTED and USE_DISCARDED
} Search;

// Notes the reads among the tokens, and returns whether they overwrite the variable.
static bool visit_tokens(Search *search, Range range) {
    const Token *tokens = search->code->tokens;
    Mentions mentions =
        mentions_in(search->scope, search->code, tokens[search->local.declaration].text, range);
    bool overwrites = false;
    array_each (mention, &mentions) {
        int at = mention->token;
        if (token_among(&tokens[at - 1], ". -> ::") || !range_holds(search->local.reach, at))
            continue;
        Range meant = find_local(search->scope, search->code, at).reach;
        if (meant.end && meant.end < search->local.reach.end) continue; // that of an inner block
        if (at == search->local.declaration) {
            overwrites = true;
        } else if (tokens[at + 1].mark == '=') {
            // Under `?:` or `&&`, in a macro's argument or as an inner variable, it may not happen.
            overwrites |= at == tokens[at].statement->range.begin;
        } else {
            Use use = use_of(search->scope, search->code, (Range){at, at + 1});
            search->seen |= use == USE_ASSERTED || use == USE_DISCARDED ? use : USE_READ;
        }
    }
    return overwrites;
}

static bool has_expression(const Statement *statement) {
    return statement->kind <= STATEMENT_THROW;
}

// Walks every path from the store until it is overwritten.
static void visit_paths(Search *search, const Statement *store) {
    static const char question = 0;
    const Body *body = store->body;
    void **note = scope_note(search->scope, &question, body, 0);
    if (!*note)
        *note = (void *)arena_new(search->scope->arena, const Search *, body->statements.count);
    const Search **visitor = (const Search **)*note;
    Array(const Statement *) pending = {0};
    array_push(search->scope->arena, &pending, store);
    while (pending.count && !(search->seen & USE_READ)) {
        const Statement *statement = pending.items[--pending.count];
        array_each (each, &statement->next) {
            const Statement *next = *each;
            if (visitor[next->index] == search) continue;
            visitor[next->index] = search;
            if (!has_expression(next) || !visit_tokens(search, next->range))
                array_push(search->scope->arena, &pending, next);
        }
    }
}

Use variable_fate(Scope *scope, const Code *code, int name, int end) {
    const Statement *store = code->tokens[name].statement;
    Local local = find_local(scope, code, name);
    if (local.declaration < 0 || store->body->kind == BODY_FILE ||
        escapes(scope, code, local, store->body))
        return USE_READ;
    // What a macro declares outside any block of its own, the code after its use can read.
    if (store->body->kind != BODY_FUNCTION && store->body->kind != BODY_LAMBDA &&
        local.reach.end == store->body->range.end)
        return USE_READ;
    Text text = code->tokens[name].text;
    Use excuse = is_marked_unused(code->tokens, local.declaration) ? USE_DISCARDED : 0U;
    if (mentions_in(scope, code, text, local.reach).count == 1)
        return excuse ? USE_READ : USE_UNREAD;
    if (!scope_enter(scope)) return USE_READ;
    Search *search = arena_new(scope->arena, Search, 1);
    *search = (Search){scope, code, local, excuse};
    // A variable that is set once needs no walk to a read that may be far away.
    if (name == local.declaration && mentions_in(scope, code, text, local.reach).count == 2)
        visit_tokens(search, (Range){end, local.reach.end});
    visit_tokens(search, (Range){end, store->range.end});
    visit_paths(search, store);
    scope_leave(scope);
    if (search->seen & USE_READ) return USE_READ;
    if (search->seen & USE_ASSERTED) return USE_ASSERTED;
    return search->seen ? USE_READ : USE_UNREAD;
}
