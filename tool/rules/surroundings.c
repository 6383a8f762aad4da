// Climbs from a token through its statements and bodies.
#include "rules/surroundings.h"

#include "rules/failure.h"
#include "rules/mention.h"

static Surroundings of_words(const Token *tokens, Range head) {
    Surroundings found = 0;
    for (int i = head.begin; i < head.end; i = token_skip(tokens, i)) {
        const Token *token = &tokens[i];
        if (token_among(token, "__global__ __device__") ||
            (text_is_capitals(token->text) && text_contains(token->text, "DEVICE") &&
             token[1].mark != '('))
            found |= IN_DEVICE_CODE;
        if ((token_is(token, "noexcept") && !token_is(&token[2], "false")) ||
            (token_is(token, "throw") && token[2].mark == ')'))
            found |= IN_NO_THROW;
    }
    return found;
}

// `#define HD __host__ __device__`, `#define NOTHROW noexcept`
static Surroundings of_head(Scope *scope, const Code *code, Range range, int depth) {
    Surroundings found = of_words(code->tokens, range);
    for (int i = range.begin; i < range.end && i < range.begin + 32 && depth < 4;
         i = token_skip(code->tokens, i)) {

        Macros macros = scope_macros_at(scope, code, i);
        for (size_t j = 0; j < macros.count && j < 4; j++) {
            const Code *body = macro_code(macros.items[j]);
            found |= of_head(scope, body, (Range){0, body->count}, depth + 1);
        }
    }
    return found;
}

static Surroundings of_body(Scope *scope, const Body *body) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (*note) return *(Surroundings *)*note;
    Surroundings *found = *note = arena_new(scope->arena, Surroundings, 1);
    *found = of_head(scope, body->code, body->head, 0);
    if (body->name >= 0 && body->code->tokens[body->name - 1].mark == '~') *found |= IN_DESTRUCTOR;
    if (body->kind != BODY_MACRO || !scope_enter(scope)) return *found;
    const Mentions *uses = mentions_of_body(scope, body);
    bool always_after_failure = uses->count > 0;
    array_each (use, uses) {
        Surroundings there = surroundings_of(scope, use->code, use->token);
        always_after_failure &= (there & IN_FAILURE) != 0;
        *found |= there & ~(Surroundings)IN_FAILURE;
    }
    scope_leave(scope);
    return *found |= always_after_failure ? IN_FAILURE : 0U;
}

Surroundings surroundings_of(Scope *scope, const Code *code, int token) {
    Surroundings found = 0;
    for (const Statement *statement = code->tokens[token].statement; statement;
         statement = statement->body->host) {
        const Body *body = statement->body;
        if (statement_follows_failure(scope, statement)) found |= IN_FAILURE;
        for (const Statement *outer = statement; outer; outer = outer->parent)
            if (code->tokens[outer->range.begin].after_openmp) found |= IN_NO_THROW;
        found |= of_body(scope, body);
        if (body->kind == BODY_FUNCTION && body->host->body->kind == BODY_FILE) break;
    }
    return found;
}

bool head_is_for_device(Scope *scope, const Code *code, Range head) {
    static const char question = 0;
    void **note = scope_note(scope, &question, code, (uint64_t)head.begin);
    if (!*note) {
        *note = arena_new(scope->arena, Surroundings, 1);
        *(Surroundings *)*note = of_head(scope, code, head, 0);
    }
    return *(Surroundings *)*note & IN_DEVICE_CODE;
}

bool stands_in_device_function(Scope *scope, const Code *code, int token) {
    const Body *body = body_function(code->tokens[token].statement->body);
    for (int i = body->head.begin; i < body->head.end; i++)
        if (token_is(&code->tokens[i], "__host__")) return false;
    return body->kind == BODY_FUNCTION && head_is_for_device(scope, code, body->head);
}

int first_bracket_macro(Scope *scope, const Code *code) {
    static const char question = 0;
    void **note = scope_note(scope, &question, code, 0);
    if (*note) return *(int *)*note;
    int *first = *note = arena_new(scope->arena, int, 1);
    for (; *first < code->count; ++*first) {
        Macros macros = scope_macros_at(scope, code, *first);
        array_each (macro, &macros)
            if (macro_is_unbalanced(*macro)) return *first;
    }
    return *first;
}
