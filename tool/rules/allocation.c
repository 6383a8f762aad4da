// Follows an allocated pointer to a test for null.
#include "rules/allocation.h"

#include "api/table.h"
#include "rules/mention.h"
#include "rules/use.h"
#include "syntax/expression.h"

enum { MENTION_LIMIT = 16 };

// `if (p) cudaFree(p)` asks whether there is something to release, not whether it failed.
static bool guards_release(const Code *code, const Statement *test) {
    const Statement *first = test->parent->inner;
    while (first && first->kind == STATEMENT_BLOCK) first = first->inner;
    for (int i = first ? first->range.begin : 0; first && i < first->range.end; i++) {
        const ApiFunction *function = api_function(code->tokens[i].text);
        if (function && function->role == ROLE_RELEASE) return true;
    }
    return false;
}

static bool starts_null(const Token *tokens, int at) {
    return token_is_null(&tokens[tokens[at].mark == '(' ? token_skip(tokens, at) : at]) ||
           token_is_null(&tokens[at + (tokens[at].mark == '(')]);
}

typedef enum { TEST_NONE, TEST_IS_SET, TEST_IS_NULL } NullTest;

static NullTest null_test_of(Scope *scope, const Code *code, Range pointer);

// `assert(p)`, or `CHECK_POINTER(p)` where the macro tests its parameter.
static NullTest test_by_macro(Scope *scope, const Code *code, int open, int token) {
    int name = callee_before(code, open);
    Invoked invoked = macros_invoked(scope, code, name);
    NullTest found = invoked.asserts ? TEST_IS_NULL : TEST_NONE;
    if (!scope_enter(scope)) return found;
    for (size_t i = 0; i < invoked.macros.count && i < 2 && !code->macro; i++) {
        const Macro *macro = invoked.macros.items[i];
        int parameter = macro_receiver(macro, argument_index(code->tokens, open, token));
        const Code *body = macro_code(macro);
        Mentions uses = parameter < 0 ? (Mentions){0}
                                      : mentions_in(scope, body, macro->parameters.items[parameter],
                                                    (Range){0, body->count});
        if (uses.count &&
            null_test_of(scope, body, (Range){uses.items->token, uses.items->token + 1}) ==
                TEST_IS_NULL)
            found = TEST_IS_NULL;
    }
    scope_leave(scope);
    return found;
}

static NullTest null_test_of(Scope *scope, const Code *code, Range pointer) {
    const Token *tokens = code->tokens;
    const Statement *statement = tokens[pointer.begin].statement;
    while (pointer.begin > statement->range.begin && tokens[pointer.begin - 1].mark == '(' &&
           tokens[pointer.begin - 1].partner == pointer.end &&
           callee_before(code, pointer.begin - 1) < 0)
        pointer = (Range){pointer.begin - 1, pointer.end + 1};
    const Token *before = &tokens[pointer.begin - 1];
    const Token *after = &tokens[pointer.end];
    if (token_among(after, "[ -> . (")) return TEST_NONE;
    if (before->mark == '!' || (token_is(after, "==") && starts_null(tokens, pointer.end + 1)) ||
        (token_is(before, "==") && token_is_null(&before[-1])))
        return TEST_IS_NULL;
    int open = token_group(tokens, pointer.begin);
    if (open >= 0 && tokens[open].mark == '(' && token_among(before, "( ,") &&
        token_among(after, ") ,") && callee_before(code, open) >= 0)
        return test_by_macro(scope, code, open, pointer.begin);
    bool is_test = statement->kind == STATEMENT_TEST;
    bool holds = (token_is(after, "!=") && starts_null(tokens, pointer.end + 1)) ||
                 (token_is(before, "!=") && token_is_null(&before[-1])) ||
                 token_among(after, "? && ||") ||
                 (token_among(before, "&& ||") && token_among(after, ") ;")) ||
                 (is_test && same_tokens(tokens, statement->range, pointer));
    return holds && !(is_test && guards_release(code, statement)) ? TEST_IS_SET : TEST_NONE;
}

// The last name outside brackets, which is the most telling: `buffers[i].input`. Or -1.
static int anchor_of(const Token *tokens, Range pointer) {
    int anchor = pointer.end - 1;
    while (anchor >= pointer.begin && (tokens[anchor].kind != TOKEN_NAME ||
                                       tokens[anchor].parent != tokens[pointer.begin].parent))
        anchor--;
    return anchor >= pointer.begin ? anchor : -1;
}

// The first argument of the function, also in `CALL(cudaMalloc, &p, n)` and `CALL(cudaMalloc, (&p,
// n))`.
static Range first_argument(const Token *tokens, int open) {
    if (tokens[open + 2].mark == ',' && api_function(tokens[open + 1].text)) {
        Range second = argument_at(tokens, open, 1);
        bool is_list =
            tokens[second.begin].mark == '(' && tokens[second.begin].partner == second.end - 1;
        return is_list ? argument_at(tokens, second.begin, 0) : second;
    }
    return argument_at(tokens, open, 0);
}

// `if (!p)` counts until the pointer is allocated again or released. `if (p)` counts only as the
// next thing done with it, since later it may ask whether an optional buffer is there.
bool allocation_is_tested(Scope *scope, const Code *code, int open) {
    const Token *tokens = code->tokens;
    Range pointer = without_casts(tokens, first_argument(tokens, open));
    bool by_address = pointer.begin < pointer.end && tokens[pointer.begin].mark == '&';
    pointer = without_parentheses(tokens, (Range){pointer.begin + by_address, pointer.end});
    if (pointer.end - pointer.begin > 2 && token_is(&tokens[pointer.begin], "this"))
        pointer.begin += 2;
    int anchor = anchor_of(tokens, pointer);
    if (anchor < 0) return false;
    Range rest = {tokens[open].partner, tokens[open].statement->body->range.end};
    Mentions mentions = mentions_in(scope, code, tokens[anchor].text, rest);
    bool is_next = true;
    for (size_t i = 0; i < mentions.count && i < MENTION_LIMIT; i++) {
        int begin = mentions.items[i].token - (anchor - pointer.begin);
        Range use = {begin, begin + pointer.end - pointer.begin};
        if (use.end > code->count || !tokens[begin].statement || !same_tokens(tokens, pointer, use))
            continue;
        if (token_is(&tokens[begin - 2], "this")) use.begin -= 2;
        if (!by_address && tokens[use.begin - 1].mark == '*') use.begin--;
        if (!tokens[use.begin].statement) continue;
        // In the other branch it is only the other way to allocate it.
        bool is_set_again = tokens[use.begin - 1].mark == '&' || tokens[use.end].mark == '=';
        if (is_set_again && !is_next) return false;
        NullTest test = is_set_again ? TEST_NONE : null_test_of(scope, code, use);
        if (test == TEST_IS_NULL || (test == TEST_IS_SET && is_next)) return true;
        is_next &= is_set_again;
    }
    return false;
}
