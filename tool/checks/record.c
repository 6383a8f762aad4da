// Goes by the names of the variables alone.
#include "checks/record.h"

#include "checks/wording.h"

static bool names(const Token *tokens, Range range, const Symbol *name) {
    for (int i = range.begin; i < range.end; i++)
        if (tokens[i].symbol == name) return true;
    return false;
}

static bool has_word(const Token *tokens, Range range, const char *parts) {
    for (int i = range.begin; i < range.end; i++)
        if (tokens[i].symbol && wording_has(tokens[i].text, parts)) return true;
    return false;
}

// `st` in `st = ...`, `this->st |= ...`, `++st` and `st.Update(...)`; or NULL.
static const Symbol *changed_by(const Token *tokens, Range statement) {
    const Symbol *target = NULL;
    for (int i = statement.begin; i < statement.end; i = token_skip(tokens, i)) {
        const Token *token = &tokens[i];
        if (token_among(token, "= |= += ( <")) break;
        if (token->kind == TOKEN_NAME && !token_among(&token[1], "( :: <")) target = token->symbol;
    }
    return target;
}

void records_note(Arena *arena, Records *records, const Position *at, const Event *call) {
    const Token *tokens = at->given.code->tokens;
    Range range = at->statement->range;
    if (!at->branch || at->statement->kind != STATEMENT_SIMPLE) return;

    // `host = malloc(bytes)` and `bytes = bytes / 2` are a fallback, and no record of the failure.
    const Symbol *target = changed_by(tokens, range);
    if (target && !names(tokens, call->call.range, target) &&
        !has_word(tokens, range, "malloc|calloc|memalign|aligned_alloc"))
        array_push(arena, records, target);
}

static bool may_decide(const Position *at) {
    const Statement *statement = at->statement;
    Range range = statement->range;
    switch (statement->kind) {
    case STATEMENT_TEST:
        return statement->parent->kind != STATEMENT_LOOP &&
               supposed_truth(&at->given, range) == TRUTH_MAYBE;
    case STATEMENT_RETURN:
        return supposed_value(&at->given, (Range){range.begin + 1, range.end}) == HELD_UNKNOWN;
    case STATEMENT_SIMPLE:
        // RETURN_NOT_OK(st);
        return has_word(at->given.code->tokens, range, "return|check|throw|assert|require|_ok");
    default: return false;
    }
}

bool records_decide(const Records *records, const Position *at) {
    if (!records->count || !may_decide(at)) return false;

    array_each (name, records)
        if (names(at->given.code->tokens, at->statement->range, *name)) return true;
    return false;
}
