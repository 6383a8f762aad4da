// Pairs the brackets of a run of tokens.
#include "syntax/code.h"

static void pad(Arena *arena, Tokens *run) {
    for (int i = 0; i < CODE_PADDING; i++)
        array_push(arena, run, (Token){.text = {"", 0}, .partner = -1, .parent = -1});
}

Tokens code_start(Arena *arena, size_t count) {
    size_t capacity = count + CODE_PADDING + CODE_PADDING;
    Tokens run = {0};
    array_reserve(arena, &run, capacity);
    pad(arena, &run);
    return run;
}

Tokens code_start_within(Arena *arena, Tokens *tokens, size_t more) {
    size_t shift = more + CODE_PADDING;
    if (tokens->capacity < tokens->count + shift + CODE_PADDING)
        return code_start(arena, tokens->count + more);

    Tokens run = array_emptied(*tokens);
    tokens->items = memmove(run.items + shift, run.items, tokens->count * sizeof(Token));
    pad(arena, &run);
    return run;
}

// A closer ends the unclosed brackets of a lower rank inside it, and never one of a higher rank.
static int rank_of(const Token *token) {
    if (token->kind != TOKEN_MARK) return 3;
    if (token->mark == '{' || token->mark == '}') return 2;
    return token->mark == '(' || token->mark == ')';
}

static bool pair_brackets(Token *tokens, int count) {
    int open = -1;
    int depth = 0;
    for (int i = 0; i < count; i++) {
        Token *token = &tokens[i];
        token->partner = -1;
        token->holds_statements = false;
        if (token_closes(token)) {
            int match = open;
            int levels = 1;
            for (; match >= 0 && rank_of(&tokens[match]) < rank_of(token); levels++)
                match = tokens[match].parent;
            if (match >= 0 && rank_of(&tokens[match]) == rank_of(token)) {
                token->partner = match;
                tokens[match].partner = i;
                open = tokens[match].parent;
                depth -= levels;
            }
        }
        token->parent = open;
        if (open >= 0 && (token->mark == ';' || is_control_keyword(token)))
            tokens[open].holds_statements = true;
        if (token_opens(token)) {
            open = i;
            if (++depth > NESTING_LIMIT) return false;
        }
    }
    return true;
}

Code *code_make(Arena *arena, Tokens run) {
    int count = (int)run.count - CODE_PADDING;
    pad(arena, &run);
    Code *code = arena_new(arena, Code, 1);
    *code = (Code){.tokens = run.items + CODE_PADDING, .count = count};
    if (pair_brackets(code->tokens, count)) return code;

    code = code_make(arena, code_start(arena, 0));
    code->error = NESTING_ERROR;
    return code;
}

int tokens_search(const Token *tokens, int count, uint32_t offset) {
    int low = 0;
    int high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (tokens[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Body *body_function(const Body *body) {
    while (body->kind == BODY_ARGUMENT || body->kind == BODY_VALUE) body = body->host->body;
    return body;
}

const Body *body_past_lambdas(const Body *body) {
    while (body->host && body->kind != BODY_FUNCTION) body = body->host->body;
    return body;
}
