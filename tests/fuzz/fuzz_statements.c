// Fuzzes the statement reader: any bytes give tokens, views and trees that keep their contracts.
#include "api/table.h"
#include "harness.h"
#include "project/outline.h"
#include "syntax/unit.h"

#include <assert.h>

static void check_token(const Code *code, int index, Text text) {
    const Token *token = &code->tokens[index];
    assert(token->begin <= token->end && token->end <= text.length);
    assert(token[-1].end <= token->begin);
    assert(token->arm && !token->arm->dead);
    assert(token->parent < index &&
           (token->parent < 0 || token_opens(&code->tokens[token->parent])));
    assert(token->partner < code->count);
    assert(token->partner < 0 || code->tokens[token->partner].partner == index);
    assert(!token->statement || range_holds(token->statement->range, index));
}

static void check_body(const Body *body) {
    assert(0 <= body->head.begin && body->range.end <= body->code->count);
    for (size_t i = 0; i < body->statements.count; i++) {
        const Statement *statement = body->statements.items[i];
        assert(statement->body == body && statement->index == (int)i);
        assert(statement->range.begin <= statement->range.end);
        assert(body->range.begin <= statement->range.begin);
        assert(statement->range.end <= body->range.end);
        assert(statement->next.count || statement->kind == STATEMENT_THROW ||
               statement == body->exit || statement == body->leave);
        array_each (next, &statement->next) assert((*next)->body == body);
    }
}

static void check_code(const Code *code, Text text) {
    for (int i = 0; i < code->count; i++) check_token(code, i, text);
    array_each (body, &code->bodies) check_body(*body);
}

// Nothing is missed in silence: each live token is in a view, or in a flaw.
static void check_is_read(const Unit *unit, const Token *token) {
    array_each (view, &unit->views)
        if ((*view)->tokens[code_token_at(*view, token->begin)].end == token->end) return;
    bool is_named = false;
    array_each (flaw, &unit->layout.flaws)
        is_named |= flaw->begin <= token->begin && token->end <= flaw->end;
    assert(is_named);
}

// A file that the byte search keeps from libclang calls nothing of CUDA's.
static void check_traces(const Unit *unit, Text text) {
    Traces traces = outline_traces(text);
    if (!traces.mentions_cuda || traces.has_cuda_code) return;
    array_each (token, &unit->layout.code)
        assert(token->kind != TOKEN_NAME || !api_function(token->text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {(const char *)data, size};
    static Arena lasting;
    static Tokenizer *tokenizer; // kept from input to input, as a worker keeps it
    if (!tokenizer) tokenizer = tokenizer_open(&lasting);
    Unit *unit = unit_read(tokenizer, "/nowhere/a.cu", text);
    array_each (view, &unit->views) check_code(*view, text);
    array_each (token, &unit->layout.code) check_is_read(unit, token);
    array_each (flaw, &unit->layout.flaws) assert(flaw->begin < flaw->end && flaw->end <= size);
    array_each (macro, &unit->macros) {
        check_code(macro_code(*macro), text);
        assert(macro_alias(*macro) < 0 || !macro_precedes_statement(*macro));
    }
    array_each (directive, &unit->layout.directives) {
        assert(directive->begin < directive->end && directive->end <= size);
        (void)unit_depth_at(unit, directive->end);
    }
    check_traces(unit, text);
    unit_free(unit);
    return 0;
}
