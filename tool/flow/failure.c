// Evaluates a test twice, in three values: as if every status in it had failed, and as if none had.
#include "flow/failure.h"

#include "macros/outside.h"

// Past this depth of operators and variables, a test may go either way.
enum { EVALUATION_DEPTH_LIMIT = 32 };

typedef struct {
    const Context *context;
    const Local *status;
    bool has_failed;
} Assumption;

static Truth truth_of(const Assumption *given, Range range, int depth);

static Truth negated(Truth truth) {
    return (Truth)(TRUTH_YES - truth);
}

static Truth truth_of_status(const Assumption *given) {
    return given->has_failed ? TRUTH_YES : TRUTH_NO;
}

static int find_operator(const Token *tokens, Range range, const char *operators) {
    int i = range.begin;
    while (i < range.end && !(tokens[i].kind == TOKEN_MARK && token_among(&tokens[i], operators)))
        i = token_skip(tokens, i);
    return i < range.end ? i : range.end;
}

// What the local is first given, by its declaration or else by an assignment.
static Range first_value(const Code *code, const Local *local) {
    Range value = local->variable.value;
    bool is_preset = value.end - value.begin == 1 && code->tokens[value.begin].kind != TOKEN_NAME;
    if (local->parameter >= 0) return (Range){0, 0};
    if (value.begin < value.end && !is_preset) return value;

    int next = local->mentions.count > 1 ? local->mentions.items[1] : -1;
    if (next < 0 || code->tokens[next + 1].mark != '=' || !code->tokens[next].statement)
        return (Range){0, 0};
    int open = token_group(code->tokens, next);
    return (Range){next + 2, open >= 0 ? code->tokens[open].partner
                                       : code->tokens[next].statement->range.end};
}

// operand: call | [object] NAME
static Truth truth_of_operand(const Assumption *given, Range range, int depth) {
    const Context *context = given->context;
    const Code *code = context->code;
    const Token *last = &code->tokens[range.end - 1];
    if (!last->statement) return TRUTH_MAYBE;

    int name = last->mark == ')' && last->partner > range.begin ? callee_before(code, last->partner)
                                                                : range.end - 1;
    if (name < range.begin || code->tokens[name].kind != TOKEN_NAME) return TRUTH_MAYBE;
    Call call = call_at(code, name);
    if (call.range.begin != range.begin) return TRUTH_MAYBE;

    if (call.open >= 0 &&
        (passes_argument_on(&code->tokens[name]) || token_is(&code->tokens[name], "CubDebug")))
        return truth_of(given, argument_at(code->tokens, call.open, 0), depth);
    if (call.open >= 0)
        return callee_of(context, call).library ? truth_of_status(given) : TRUTH_MAYBE;

    const Local *local = local_at(code, name);
    if ((local && local == given->status) ||
        type_library(context->scope, operand_type(context, name), context->nest))
        return truth_of_status(given);
    return local ? truth_of(given, first_value(code, local), depth) : TRUTH_MAYBE;
}

static StatusConstant constant_in(const Token *tokens, Range range) {
    range = without_casts(tokens, range);
    const Symbol *last = range.begin < range.end ? tokens[range.end - 1].symbol : NULL;
    return last ? last->constant : CONSTANT_NONE;
}

// Of `other == side`.
static Truth truth_of_equality(const Assumption *given, Range side, Range other, int depth) {
    const Token *tokens = given->context->code->tokens;
    StatusConstant constant = constant_in(tokens, side);
    if (constant == CONSTANT_SUCCESS) return negated(truth_of_status(given));
    if (constant == CONSTANT_FAILURE) return given->has_failed ? TRUTH_MAYBE : TRUTH_NO;

    side = without_parentheses(tokens, side);
    bool is_zero = side.end - side.begin == 1 && token_among(&tokens[side.begin], "0 false");
    return is_zero ? negated(truth_of(given, other, depth)) : TRUTH_MAYBE;
}

static Truth truth_of_chain(const Assumption *given, Range range, const char *operator, int depth) {
    bool is_and = operator[0] == '&';
    Truth all = is_and ? TRUTH_YES : TRUTH_NO;
    while (range.begin < range.end) {
        int end = find_operator(given->context->code->tokens, range, operator);
        Truth each = truth_of(given, (Range){range.begin, end}, depth);
        if ((each < all) == is_and) all = each;
        range.begin = end + 1;
    }
    return all;
}

// test: ... '=' test | test '||' test | test '&&' test | test ('==' | '!=') test | '!' test |
// operand ['>' '0']
static Truth truth_of(const Assumption *given, Range range, int depth) {
    const Token *tokens = given->context->code->tokens;
    range = without_parentheses(tokens, range);
    if (range.begin >= range.end || ++depth > EVALUATION_DEPTH_LIMIT) return TRUTH_MAYBE;

    int assignment = find_mark(tokens, range, '=');
    if (assignment < range.end) return truth_of(given, (Range){assignment + 1, range.end}, depth);
    if (find_mark(tokens, range, '?') < range.end) return TRUTH_MAYBE;
    if (find_operator(tokens, range, "||") < range.end)
        return truth_of_chain(given, range, "||", depth);
    if (find_operator(tokens, range, "&&") < range.end)
        return truth_of_chain(given, range, "&&", depth);

    int comparison = find_operator(tokens, range, "== !=");
    if (comparison < range.end) {
        Range left = {range.begin, comparison};
        Range right = {comparison + 1, range.end};
        Truth equal = truth_of_equality(given, right, left, depth);
        if (equal == TRUTH_MAYBE) equal = truth_of_equality(given, left, right, depth);
        return token_is(&tokens[comparison], "==") ? equal : negated(equal);
    }

    if (tokens[range.begin].mark == '!')
        return negated(truth_of(given, (Range){range.begin + 1, range.end}, depth));
    if (range.end - range.begin > 2 && tokens[range.end - 2].mark == '>' &&
        token_is(&tokens[range.end - 1], "0"))
        range.end -= 2;

    Range plain = without_casts(tokens, range);
    return plain.begin > range.begin ? truth_of(given, plain, depth)
                                     : truth_of_operand(given, range, depth);
}

static StatusConstant constant_of_label(const Statement *label) {
    const Symbol *last = label->kind == STATEMENT_CASE
                             ? label->body->code->tokens[label->range.end - 1].symbol
                             : NULL;
    return last ? last->constant : CONSTANT_NONE;
}

static bool is_failure_case(const Statement *selector, size_t edge) {
    StatusConstant constant = constant_of_label(selector->next.items[edge]);
    if (constant) return constant == CONSTANT_FAILURE;
    if (edge + 1 < selector->next.count &&
        !token_is(&selector->body->code->tokens[selector->next.items[edge]->range.begin],
                  "default"))
        return false;

    array_each (label, &selector->next)
        if (constant_of_label(*label) == CONSTANT_SUCCESS) return true;
    return false;
}

bool failure_can_take(const Context *context, const Statement *test, size_t edge,
                      const Local *status) {
    if (test->parent->kind == STATEMENT_SWITCH)
        return constant_of_label(test->next.items[edge]) != CONSTANT_SUCCESS;
    return truth_of(&(Assumption){context, status, true}, test->range, 0) !=
           (edge ? TRUTH_YES : TRUTH_NO);
}

bool is_failure_edge(const Context *context, const Statement *test, size_t edge) {
    if (test->kind != STATEMENT_TEST) return false;
    if (test->parent->kind == STATEMENT_SWITCH) return is_failure_case(test, edge);
    if (test->next.items[0] == test->next.items[1] || (edge && test->parent->kind != STATEMENT_IF))
        return false;

    Truth taken = edge ? TRUTH_NO : TRUTH_YES;
    Truth on_success = truth_of(&(Assumption){context, NULL, false}, test->range, 0);
    if (on_success != TRUTH_MAYBE) return on_success != taken;

    // A branch that a failure is one of the ways into counts as taken for it; but what follows
    // `if (ok && more) return;` is ordinary code.
    bool is_branch = !edge || test->parent->other;
    return is_branch && truth_of(&(Assumption){context, NULL, true}, test->range, 0) == taken;
}

// The one local that the range spells, if it spells no other name but constants; else NULL.
static const Local *only_local(const Code *code, Range range) {
    const Local *only = NULL;
    for (int i = range.begin; i < range.end; i++) {
        const Token *token = &code->tokens[i];
        if (token->kind != TOKEN_NAME || token->symbol->constant) continue;
        if (only || !local_at(code, i)) return NULL;
        only = local_at(code, i);
    }
    return only;
}

static bool is_set_within(const Code *code, const Local *local, Range range) {
    for (size_t i = local_mention_from(local, range.begin);
         i < local->mentions.count && local->mentions.items[i] < range.end; i++) {
        const Token *token = &code->tokens[local->mentions.items[i]];
        if (token[1].mark == '=' || token[-1].mark == '&') return true;
    }
    return false;
}

bool tests_known_failure(const Context *context, const Statement *test) {
    const Code *code = context->code;
    if (test->kind != STATEMENT_TEST || test->parent->kind != STATEMENT_IF) return false;
    const Local *local = only_local(code, test->range);
    if (!local) return false;

    // `cudaError_t copy = (e);`, as a macro has it
    const Local *source = only_local(code, local->variable.value);
    bool is_copy =
        source && !is_set_within(code, local, (Range){local->variable.name + 1, test->range.end});

    // The innermost `if` around it decides. A loop on the way may set the status anew.
    const Statement *inner = test->parent;
    while (inner->parent &&
           (inner->parent->kind == STATEMENT_BLOCK ||
            (inner->parent->kind == STATEMENT_DO && inner->parent->test &&
             token_among(&code->tokens[inner->parent->test->range.begin], "0 false"))))
        inner = inner->parent;
    const Statement *outer = inner->parent;
    if (!outer || outer->kind != STATEMENT_IF || outer->inner != inner) return false;

    const Local *failed = only_local(code, outer->test->range);
    bool is_same = failed == local ||
                   (is_copy && failed == source && local->variable.name > outer->test->range.end);
    return failed && is_same &&
           !is_set_within(code, failed, (Range){outer->test->range.end, test->range.end}) &&
           truth_of(&(Assumption){context, NULL, false}, outer->test->range, 0) == TRUTH_NO &&
           truth_of(&(Assumption){context, NULL, true}, test->range, 0) != TRUTH_MAYBE;
}

typedef Array(const Statement *) Statements;

static void flood(const Context *context, Statements pending, bool avoids_failure, bool *reached) {
    while (pending.count) {
        const Statement *statement = pending.items[--pending.count];
        if (reached[statement->index]) continue;
        reached[statement->index] = true;

        for (size_t i = 0; i < statement->next.count; i++)
            if (!avoids_failure || !is_failure_edge(context, statement, i))
                array_push(context->arena, &pending, statement->next.items[i]);
    }
}

const bool *statements_after_failure(const Context *context, const Body *body) {
    bool *after_failure = arena_new(context->arena, bool, body->statements.count);
    bool *without_failure = arena_new(context->arena, bool, body->statements.count);
    Statements starts = {0};
    array_push(context->arena, &starts, body->root);
    flood(context, starts, true, without_failure);

    // A label that no visible `goto` names is where a check from outside jumps.
    starts.count = 0;
    array_each (each, &body->statements)
        if (*each == body->root || (*each)->kind == STATEMENT_CATCH ||
            (*each)->kind == STATEMENT_LABEL)
            array_push(context->arena, &starts, *each);
    flood(context, starts, false, after_failure);

    for (size_t i = 0; i < body->statements.count; i++) after_failure[i] &= !without_failure[i];
    return after_failure;
}
