// Pairs the brackets of a run of tokens, then has it parsed and its flow linked.
#include "syntax/code.h"

#include "syntax/control_flow.h"
#include "syntax/directive.h"
#include "syntax/parse.h"

static void pad(Arena *arena, Tokens *run) {
    for (int i = 0; i < CODE_PADDING; i++)
        array_push(arena, run, (Token){.text = {"", 0}, .partner = -1, .parent = -1});
}

Tokens code_start(Arena *arena, size_t count) {
    size_t capacity = count + CODE_PADDING + CODE_PADDING;
    Tokens run = {arena_new(arena, Token, capacity), 0, capacity};
    pad(arena, &run);
    return run;
}

Tokens code_start_with(Arena *arena, Tokens *tokens) {
    size_t count = tokens->count;
    Tokens run = array_emptied(*tokens);
    if (run.capacity < count + CODE_PADDING + CODE_PADDING)
        array_reserve(arena, &run, count + CODE_PADDING + CODE_PADDING);
    if (count) memmove(run.items + CODE_PADDING, tokens->items, count * sizeof(Token));
    pad(arena, &run);
    run.count += count;
    *tokens = (Tokens){run.items + CODE_PADDING, count, count};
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

Code *code_parse(Arena *arena, Tokens run, const Macro *macro) {
    int count = (int)run.count - CODE_PADDING;
    pad(arena, &run);
    Code *code = arena_new(arena, Code, 1);
    *code = (Code){.tokens = run.items + CODE_PADDING, .count = count, .macro = macro};
    if (!pair_brackets(code->tokens, count) || !parse_statements(arena, code)) {
        code = code_parse(arena, code_start(arena, 0), macro);
        code->error = NESTING_ERROR;
        return code;
    }
    array_each (body, &code->bodies) control_flow_link(arena, *body);
    return code;
}

int code_token_at(const Code *code, uint32_t offset) {
    int low = 0;
    int high = code->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (code->tokens[middle].end <= offset)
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
