// Looks at the tokens around each mention of a local.
#include "checks/counter.h"

#include "checks/wording.h"
#include "syntax/expression.h"

static bool has_plain_type(const Code *code, const Variable *variable) {
    Type type = variable->type;
    if (!type.name || type.is_pointer || (type.is_reference && !type.is_const) ||
        wording_has(type.name->text, "atomic|concurrent") ||
        range_has(code->tokens, variable->specifiers, "static volatile extern _Atomic"))
        return false;

    if (symbol_among(type.name, "vector deque list queue set map array")) return true;
    return !type.is_reference && wording_has(type.name->text, "int|long|short|unsigned|size_t");
}

// Another thread may change what a lambda, a pointer or a reference can reach.
static bool is_shared(const Code *code, const Local *local) {
    array_each (mention, &local->mentions) {
        const Token *token = &code->tokens[*mention];
        if (*mention == local->variable.name) continue;

        bool is_bound = (token[-1].mark == '=' && token[-3].mark == '&' && token[1].mark == ';') ||
                        (token[-1].mark == '(' && token_is(&token[-2], "ref"));
        if (is_bound || token[-1].mark == '&' || !token->statement ||
            token->statement->body != local->body)
            return true;
    }
    return false;
}

static bool may_change(const Token *name) {
    if (name[1].mark == '.') return !token_among(&name[2], "size empty front back at");

    bool is_argument = token_among(&name[-1], "( ,") && token_among(&name[1], ") ,") &&
                       !token_among(&name[-2], "if while");
    return is_argument || token_among(&name[-1], "++ --") ||
           token_among(&name[1], "= += -= *= /= %= |= &= ^= <<= >>= ++ --");
}

bool tests_only_counters(const Statement *test) {
    const Code *code = test->body->code;
    bool has_counter = false;
    for (int i = test->range.begin; i < test->range.end; i++) {
        const Token *token = &code->tokens[i];
        if (token->mark == ':' || token->mark == '[') return false;
        if (token->kind != TOKEN_NAME) continue;
        if (token[-1].mark == '.' && token_among(token, "size empty")) continue;

        const Local *local = local_at(code, i);
        if (!local || may_change(token) || !has_plain_type(code, &local->variable) ||
            is_shared(code, local))
            return false;
        has_counter = true;
    }
    return has_counter;
}

bool may_change_counter(const Statement *statement, const Statement *test) {
    const Code *code = test->body->code;
    if (statement->kind > STATEMENT_THROW) return false;

    for (int i = statement->range.begin; i < statement->range.end; i++) {
        const Local *local = local_at(code, i);
        if (!local || !may_change(&code->tokens[i])) continue;
        for (int j = test->range.begin; j < test->range.end; j++)
            if (local_at(code, j) == local) return true;
    }
    return false;
}
