// The contracts of brackets, statements and control flow.
#include "contract.h"

#include "syntax/arm.h"

#include <assert.h>

static void check_token(const Code *code, int index) {
    const Token *token = &code->tokens[index];
    assert(token->arm && !token->arm->dead);
    assert(token->parent < index);
    assert(token->parent < 0 || token_opens(&code->tokens[token->parent]));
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

        bool ends_flow = statement->kind == STATEMENT_THROW || statement == body->exit ||
                         statement == body->leave;
        assert(statement->next.count || ends_flow);
        array_each (next, &statement->next) assert((*next)->body == body);
    }
}

void check_code(const Code *code) {
    assert(!code->error || !code->count);
    for (int i = 0; i < code->count; i++) check_token(code, i);
    array_each (body, &code->bodies) check_body(*body);
}
