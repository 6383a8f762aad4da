// Finds the edges that a failed status takes, and the statements that only those lead to.
#include "rules/failure.h"

#include "rules/function.h"
#include "rules/mention.h"

enum { FAILED_IF_TRUE = 1U, FAILED_IF_FALSE = 2U };

typedef struct {
    Scope *scope;
    const Body *body;
    const Token *tokens;
    bool has_else;
} Test;

static unsigned negated(unsigned polarity) {
    return ((polarity & FAILED_IF_TRUE) ? FAILED_IF_FALSE : 0U) |
           ((polarity & FAILED_IF_FALSE) ? FAILED_IF_TRUE : 0U);
}

static int find_operator(const Token *tokens, Range range, const char *operators) {
    int i = range.begin;
    while (i < range.end && !(tokens[i].kind == TOKEN_MARK && token_among(&tokens[i], operators)))
        i = token_skip(tokens, i);
    return i < range.end ? i : range.end;
}

static unsigned polarity_of(const Test *test, Range range, int depth);

// The polarity of a variable or member, from its type or from what is assigned to it.
static unsigned polarity_of_name(const Test *test, int name, int depth) {
    static const char question = 0;
    Scope *scope = test->scope;
    const Body *body = test->body;
    const Code *code = body->code;
    Text text = code->tokens[name].text;
    bool is_member = token_among(&code->tokens[name - 1], ". ->");
    body = is_member ? code->bodies.items[0] : body_past_lambdas(body);
    void **note = scope_note(scope, &question, body, text_hash(text));
    if (*note) return *(unsigned *)*note;
    unsigned *polarity = *note = arena_new(scope->arena, unsigned, 1);
    Mentions mentions = mentions_in(scope, code, text, (Range){body->head.begin, body->range.end});
    for (size_t i = 0; i < mentions.count && !*polarity; i++) {
        int at = mentions.items[i].token;
        const Token *token = &code->tokens[at];
        if (token[-1].kind == TOKEN_NAME && status_type_of(scope, code, (Range){at - 1, at}))
            *polarity = FAILED_IF_TRUE;
        if (*polarity || token[1].mark != '=') continue;
        int open = token_group(code->tokens, at);
        int end = open >= 0 && code->tokens[open].partner > at ? code->tokens[open].partner
                                                               : token->statement->range.end;
        *polarity = polarity_of(test, (Range){at + 2, end}, depth + 1);
    }
    return *polarity;
}

// `#define FAILED(e) ((e) != cudaSuccess)`
static unsigned polarity_of_macro(const Test *test, int name, int depth) {
    Macros macros = scope_macros_at(test->scope, test->body->code, name);
    if (!macros.count) return 0;
    const Code *code = macro_code(macros.items[0]);
    const Statement *first = code->bodies.items[0]->root->inner;
    if (!first || first->sibling || first->kind != STATEMENT_SIMPLE) return 0;
    return polarity_of(&(Test){test->scope, first->body, code->tokens, test->has_else},
                       first->range, depth + 4);
}

// operand: call | [object] NAME | ... '=' test | cast operand
static unsigned polarity_of_operand(const Test *test, Range range, int depth) {
    const Token *tokens = test->tokens;
    range = without_casts(tokens, range);
    if (range.begin >= range.end) return 0;
    int assignment = find_mark(tokens, range, '=');
    if (assignment < range.end)
        return polarity_of(test, (Range){assignment + 1, range.end}, depth + 1);
    if (callee_of_expression(test->scope, test->body->code, range).library) return FAILED_IF_TRUE;
    const Token *last = &tokens[range.end - 1];
    if (last->kind == TOKEN_NAME && last->statement &&
        operand_begin(tokens, range.end - 1, range.begin) == range.begin)
        return polarity_of_name(test, range.end - 1, depth);
    return last->partner == range.begin + 1 ? polarity_of_macro(test, range.begin, depth) : 0U;
}

static StatusConstant constant_named(Scope *scope, const Code *code, int name) {
    StatusConstant constant = api_status_constant(code->tokens[name].text);
    if (constant || !scope_enter(scope)) return constant;
    Macros macros = scope_macros_at(scope, code, name); // `#define gpuSuccess cudaSuccess`
    for (size_t i = 0; i < macros.count && i < 2 && !constant; i++) {
        int alias = macro_alias(macros.items[i]);
        if (alias >= 0)
            constant = api_status_constant(macro_code(macros.items[i])->tokens[alias].text);
    }
    scope_leave(scope);
    return constant;
}

// The polarity of `other == side`.
static unsigned equality_with(const Test *test, Range side, Range other, int depth) {
    side = without_parentheses(test->tokens, side);
    if (side.begin >= side.end) return 0;
    StatusConstant constant = constant_named(test->scope, test->body->code, side.end - 1);
    if (side.end - side.begin == 1 && token_is(&test->tokens[side.begin], "0") &&
        polarity_of_operand(test, other, depth) == FAILED_IF_TRUE)
        constant = CONSTANT_SUCCESS;
    if (constant == CONSTANT_SUCCESS) return FAILED_IF_FALSE;
    return constant == CONSTANT_FAILURE ? FAILED_IF_TRUE : 0U;
}

// A branch that a failure is one of the ways into counts as taken for it; but what follows
// `if (ok && more) return;` is ordinary code.
static unsigned polarity_of_chain(const Test *test, Range range, const char *operator, int depth) {
    unsigned any = 0;
    unsigned all = FAILED_IF_TRUE | FAILED_IF_FALSE;
    while (range.begin < range.end) {
        int end = find_operator(test->tokens, range, operator);
        unsigned each = polarity_of(test, (Range){range.begin, end}, depth + 1);
        any |= each;
        all &= each;
        range.begin = end + 1;
    }
    bool strict = operator[0] == '&' && !test->has_else;
    return strict ? (any & FAILED_IF_TRUE) | (all & FAILED_IF_FALSE) : any;
}

static unsigned polarity_of(const Test *test, Range range, int depth) {
    const Token *tokens = test->tokens;
    range = without_parentheses(tokens, range);
    if (range.begin >= range.end || depth > 16) return 0;
    if (find_operator(tokens, range, "||") < range.end)
        return polarity_of_chain(test, range, "||", depth);
    if (find_operator(tokens, range, "&&") < range.end)
        return polarity_of_chain(test, range, "&&", depth);
    int comparison = find_operator(tokens, range, "== !=");
    if (comparison < range.end) {
        Range left = {range.begin, comparison};
        Range right = {comparison + 1, range.end};
        unsigned equal =
            equality_with(test, right, left, depth) | equality_with(test, left, right, depth);
        return token_is(&tokens[comparison], "==") ? equal : negated(equal);
    }
    const Token *first = &tokens[range.begin];
    if (first->mark == '!')
        return negated(polarity_of(test, (Range){range.begin + 1, range.end}, depth + 1));
    bool is_hint = token_among(first, "__builtin_expect likely unlikely CubDebug") ||
                   text_ends_with(first->text, "LIKELY");
    if (is_hint && first[1].partner == range.end - 1 && first[1].mark == '(')
        return polarity_of(test, argument_at(tokens, range.begin + 1, 0), depth + 1);
    if (tokens[range.end - 2].mark == '>' && token_is(&tokens[range.end - 1], "0") &&
        tokens[range.end - 3].mark != '>')
        range.end -= 2;
    return polarity_of_operand(test, range, depth);
}

static bool has_success_case(Scope *scope, const Statement *selector) {
    array_each (label, &selector->next)
        if ((*label)->kind == STATEMENT_CASE &&
            constant_named(scope, selector->body->code, (*label)->range.end - 1) ==
                CONSTANT_SUCCESS)
            return true;
    return false;
}

typedef struct {
    Scope *scope;
    bool *reached;
    Array(const Statement *) pending;
} Flood;

static void reach(Flood *flood, const Statement *statement) {
    if (flood->reached[statement->index]) return;
    flood->reached[statement->index] = true;
    array_push(flood->scope->arena, &flood->pending, statement);
}

static void reach_cases(Flood *flood, const Statement *selector) {
    const Code *code = selector->body->code;
    bool others_failed = has_success_case(flood->scope, selector);
    array_each (each, &selector->next) {
        const Statement *label = *each;
        StatusConstant constant = label->kind == STATEMENT_CASE
                                      ? constant_named(flood->scope, code, label->range.end - 1)
                                      : CONSTANT_NONE;
        if (constant != CONSTANT_FAILURE && (constant || !others_failed)) reach(flood, label);
    }
}

static void reach_successors(Flood *flood, const Statement *statement, bool avoid_failure) {
    const Body *body = statement->body;
    unsigned polarity = 0;
    if (avoid_failure && statement->kind == STATEMENT_TEST) {
        if (statement->parent->kind == STATEMENT_SWITCH) {
            reach_cases(flood, statement);
            return;
        }
        Test test = {flood->scope, body, body->code->tokens, statement->parent->other != NULL};
        polarity = polarity_of(&test, statement->range, 0);
        if (polarity == (FAILED_IF_TRUE | FAILED_IF_FALSE)) polarity = FAILED_IF_TRUE;
        if (statement->parent->kind != STATEMENT_IF) polarity &= FAILED_IF_TRUE;
        if (statement->next.items[0] == statement->next.items[1]) polarity = 0;
    }
    for (size_t i = 0; i < statement->next.count; i++)
        if (!(polarity & (i == 0 ? FAILED_IF_TRUE : FAILED_IF_FALSE)))
            reach(flood, statement->next.items[i]);
}

static bool *flood_body(Scope *scope, const Body *body, bool avoid_failure) {
    Flood flood = {scope, arena_new(scope->arena, bool, body->statements.count), {0}};
    reach(&flood, body->root);
    // A label that no visible `goto` names is where a checking macro jumps.
    array_each (each, &body->statements)
        if (!avoid_failure &&
            ((*each)->kind == STATEMENT_CATCH || (*each)->kind == STATEMENT_LABEL))
            reach(&flood, *each);
    while (flood.pending.count)
        reach_successors(&flood, flood.pending.items[--flood.pending.count], avoid_failure);
    return flood.reached;
}

bool statement_follows_failure(Scope *scope, const Statement *statement) {
    static const char question = 0;
    const Body *body = statement->body;
    void **note = scope_note(scope, &question, body, 0);
    if (!*note) {
        bool *only_after_failure = flood_body(scope, body, false);
        const bool *without_failure = flood_body(scope, body, true);
        for (size_t i = 0; i < body->statements.count; i++)
            only_after_failure[i] &= !without_failure[i];
        *note = only_after_failure;
    }
    return ((const bool *)*note)[statement->index];
}
