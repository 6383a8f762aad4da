// Splits an expression at its weakest operator, down to the operands of which something is known.
#include "flow/supposition.h"

#include "macros/outside.h"
#include "syntax/expression.h"

// Past this depth of operators, a value is unknown.
enum { SUPPOSITION_DEPTH_LIMIT = 32 };

static Held value_at_depth(const Supposition *given, Range range, int depth);

static Truth truth_of_held(const Supposition *given, Held held) {
    if (held == HELD_STATUS)
        return given->status.meaning == CONSTANT_SUCCESS ? TRUTH_NO : TRUTH_YES;
    if (held == HELD_UNKNOWN) return TRUTH_MAYBE;
    return held == HELD_TRUE ? TRUTH_YES : TRUTH_NO;
}

static Held held_of_truth(Truth truth) {
    if (truth == TRUTH_MAYBE) return HELD_UNKNOWN;
    return truth == TRUTH_YES ? HELD_TRUE : HELD_FALSE;
}

static Truth opposite(Truth truth) {
    return (Truth)(TRUTH_YES - truth);
}

static Truth truth_at_depth(const Supposition *given, Range range, int depth) {
    return truth_of_held(given, value_at_depth(given, range, depth));
}

static int find_binary(const Token *tokens, Range range, const char *operator) {
    int i = range.begin;
    while (i < range.end && !(tokens[i].kind == TOKEN_MARK && token_is(&tokens[i], operator)))
        i = token_skip(tokens, i);
    return i < range.end ? i : range.end;
}

// The `:` that belongs to the `?`, or the range's end.
static int find_colon(const Token *tokens, int question, int end) {
    int open = 0;
    for (int i = question; i < end; i = token_skip(tokens, i)) {
        open += (tokens[i].mark == '?') - (tokens[i].mark == ':');
        if (!open) return i;
    }
    return end;
}

static bool is_operand_of(const Supposition *given, const Fact *fact, Range range) {
    if (fact->is_call) return fact->operand.begin == range.begin && fact->operand.end == range.end;
    return local_at(given->code, fact->operand.begin) == local_at(given->code, range.begin) &&
           same_tokens(given->code->tokens, fact->operand, range);
}

const Symbol *status_constant_in(const Token *tokens, Range expression) {
    Range plain = without_casts(tokens, expression);
    const Symbol *last = plain.begin < plain.end ? tokens[plain.end - 1].symbol : NULL;
    if (!last || !last->constant) return NULL;
    return operand_begin(tokens, plain.end - 1, plain.begin) == plain.begin ? last : NULL;
}

// `likely(x)`, `int(x)`, `cudaError_t(x)`
static bool has_value_of_argument(const Token *tokens, Range range) {
    const Token *name = &tokens[range.begin];
    if (!name->symbol || name[1].mark != '(' || name[1].partner != range.end - 1) return false;
    return passes_argument_on(name) || name->symbol->status_type ||
           token_among(name, "int unsigned bool CubDebug");
}

static Held value_of_operand(const Supposition *given, Range range, int depth) {
    const Token *tokens = given->code->tokens;
    for (int i = 0; i < given->count; i++)
        if (is_operand_of(given, &given->facts[i], range)) return given->facts[i].held;

    if (has_value_of_argument(tokens, range))
        return value_at_depth(given, argument_at(tokens, range.begin + 1, 0), depth);

    const Symbol *constant = status_constant_in(tokens, range);
    if (constant) return constant->constant == CONSTANT_SUCCESS ? HELD_FALSE : HELD_UNKNOWN;

    if (range.end != range.begin + 1) return HELD_UNKNOWN;
    if (token_among(&tokens[range.begin], "0 false NULL nullptr")) return HELD_FALSE;
    return token_among(&tokens[range.begin], "1 true") ? HELD_TRUE : HELD_UNKNOWN;
}

static Truth equals_constant(const Supposition *given, Held held, const Symbol *constant) {
    if (held == HELD_FALSE) return TRUTH_NO;
    if (held != HELD_STATUS) return TRUTH_MAYBE;

    bool is_equal = constant->constant == CONSTANT_ANSWER ? given->status.meaning == CONSTANT_ANSWER
                                                          : given->status.name == constant;
    return is_equal ? TRUTH_YES : TRUTH_NO;
}

static Truth truth_of_equal(const Supposition *given, Range left, Range right, int depth) {
    const Token *tokens = given->code->tokens;
    Held first = value_at_depth(given, left, depth);
    Held second = value_at_depth(given, right, depth);

    const Symbol *constant = status_constant_in(tokens, right);
    if (constant && constant->constant != CONSTANT_SUCCESS)
        return equals_constant(given, first, constant);
    constant = status_constant_in(tokens, left);
    if (constant && constant->constant != CONSTANT_SUCCESS)
        return equals_constant(given, second, constant);

    if (first == HELD_FALSE) return opposite(truth_of_held(given, second));
    if (second == HELD_FALSE) return opposite(truth_of_held(given, first));
    return first == HELD_TRUE && second == HELD_TRUE ? TRUTH_YES : TRUTH_MAYBE;
}

// Of `left && right`, or with `decisive` true of `left || right`.
static Truth truth_of_pair(const Supposition *given, Range left, Range right, Truth decisive,
                           int depth) {
    Truth second = truth_at_depth(given, right, depth);
    if (range_holds(right, given->origin)) return second;

    Truth first = truth_at_depth(given, left, depth);
    if (first == decisive || second == decisive) return decisive;
    return first == second ? first : TRUTH_MAYBE;
}

// Of what stands before the `?`. A call in one of the branches shows which was taken.
static Truth truth_of_choice(const Supposition *given, Range range, int question, int depth) {
    int colon = find_colon(given->code->tokens, question, range.end);
    if (range_holds((Range){question, range.end}, given->origin))
        return given->origin < colon ? TRUTH_YES : TRUTH_NO;
    return truth_at_depth(given, (Range){range.begin, question}, depth);
}

static Held value_of_choice(const Supposition *given, Range range, int question, int depth) {
    int colon = find_colon(given->code->tokens, question, range.end);
    Truth truth = truth_of_choice(given, range, question, depth);
    if (truth == TRUTH_MAYBE) return HELD_UNKNOWN;

    Range taken = truth == TRUTH_YES ? (Range){question + 1, colon} : (Range){colon + 1, range.end};
    return value_at_depth(given, taken, depth);
}

// value: ... '=' value | value '?' value ':' value | value ('||' | '&&' | '==' | '!=') value
//      | '!' value | value '>' '0' | cast value | operand
static Held value_at_depth(const Supposition *given, Range range, int depth) {
    const Token *tokens = given->code->tokens;
    range = without_parentheses(tokens, range);
    if (range.begin >= range.end || ++depth > SUPPOSITION_DEPTH_LIMIT) return HELD_UNKNOWN;
    if (range.end == range.begin + 1) return value_of_operand(given, range, depth);

    int question = find_mark(tokens, range, '?');
    int sign = find_mark(tokens, (Range){range.begin, question}, '=');
    if (sign < question) return value_at_depth(given, (Range){sign + 1, range.end}, depth);
    if (question < range.end) return value_of_choice(given, range, question, depth);

    static const char *const operators[] = {"||", "&&", "==", "!="};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        int at = find_binary(tokens, range, operators[i]);
        if (at == range.end) continue;

        Range left = {range.begin, at};
        Range right = {at + 1, range.end};
        char kind = operators[i][0];
        if (kind == '|' || kind == '&')
            return held_of_truth(
                truth_of_pair(given, left, right, kind == '|' ? TRUTH_YES : TRUTH_NO, depth));
        Truth equal = truth_of_equal(given, left, right, depth);
        return held_of_truth(kind == '=' ? equal : opposite(equal));
    }

    if (tokens[range.begin].mark == '!')
        return held_of_truth(
            opposite(truth_at_depth(given, (Range){range.begin + 1, range.end}, depth)));
    if (tokens[range.end - 2].mark == '>' && token_is(&tokens[range.end - 1], "0"))
        return held_of_truth(truth_at_depth(given, (Range){range.begin, range.end - 2}, depth));

    Range plain = without_casts(tokens, range);
    return plain.begin > range.begin ? value_at_depth(given, plain, depth)
                                     : value_of_operand(given, range, depth);
}

Held supposed_value(const Supposition *given, Range expression) {
    return value_at_depth(given, expression, 0);
}

Truth supposed_truth(const Supposition *given, Range expression) {
    return truth_at_depth(given, expression, 0);
}

// The part of a list, an assignment or a `return` that holds the token.
static Range part_around(const Token *tokens, Range range, int token) {
    Range part = range;
    for (int i = range.begin; i < range.end; i = token_skip(tokens, i)) {
        if (tokens[i].mark != ',' && tokens[i].mark != '=' && !token_is(&tokens[i], "return"))
            continue;
        if (i >= token) return (Range){part.begin, i};
        part.begin = i + 1;
    }
    return part;
}

static Truth lesser(Truth a, Truth b) {
    return a < b ? a : b;
}

// Whether the operators of the range, outside its brackets, let the token run.
static Truth runs_within(const Supposition *given, Range range, int token) {
    const Token *tokens = given->code->tokens;
    Truth runs = TRUTH_YES;
    for (int question = 0; (question = find_mark(tokens, range, '?')) < token;) {
        int colon = find_colon(tokens, question, range.end);
        Truth truth = truth_of_choice(given, range, question, 0);
        runs = lesser(runs, token < colon ? truth : opposite(truth));
        range = token < colon ? (Range){question + 1, colon} : (Range){colon + 1, range.end};
    }

    for (int at = 0; (at = find_binary(tokens, range, "||")) < token; range.begin = at + 1)
        if (at > given->origin)
            runs = lesser(runs, opposite(supposed_truth(given, (Range){range.begin, at})));
    for (int at = 0; (at = find_binary(tokens, range, "&&")) < token; range.begin = at + 1)
        if (at > given->origin)
            runs = lesser(runs, supposed_truth(given, (Range){range.begin, at}));
    return runs;
}

Truth supposed_to_run(const Supposition *given, int token) {
    const Token *tokens = given->code->tokens;
    Truth runs = TRUTH_YES;
    for (int depth = 0; tokens[token].statement && depth < SUPPOSITION_DEPTH_LIMIT; depth++) {
        int open = token_group(tokens, token);
        bool is_inside = open >= 0 && tokens[open].partner > token;
        Range group =
            is_inside ? (Range){open + 1, tokens[open].partner} : tokens[token].statement->range;
        Range part = part_around(tokens, group, token);

        if (range_holds(part, token)) runs = lesser(runs, runs_within(given, part, token));
        if (!is_inside) break;
        token = open;
    }
    return runs;
}

static bool is_spelled_in(const Supposition *given, const Fact *fact, Range range) {
    if (fact->is_call) return range_holds(range, fact->operand.begin);

    int length = fact->operand.end - fact->operand.begin;
    const Symbol *first = given->code->tokens[fact->operand.begin].symbol;
    for (int i = range.begin; i + length <= range.end; i++)
        if (given->code->tokens[i].symbol == first &&
            is_operand_of(given, fact, (Range){i, i + length}))
            return true;
    return false;
}

bool supposition_touches(const Supposition *given, Range range) {
    for (int i = 0; i < given->count; i++)
        if (given->facts[i].is_derived && is_spelled_in(given, &given->facts[i], range))
            return true;
    return false;
}

bool supposition_lasts(const Supposition *given, int token) {
    for (int i = 0; i < given->count; i++) {
        const Fact *fact = &given->facts[i];
        const Local *local = fact->is_call ? NULL : local_at(given->code, fact->operand.begin);
        if (fact->is_derived && (!local || *array_last(&local->mentions) >= token)) return true;
    }
    return false;
}

Supposition supposition_reversed(const Supposition *given) {
    Supposition reversed = *given;
    bool is_success = given->status.meaning == CONSTANT_SUCCESS;
    reversed.status.meaning = is_success ? CONSTANT_FAILURE : CONSTANT_SUCCESS;
    reversed.status.name = NULL;

    for (int i = 0; i < reversed.count; i++) {
        Fact *fact = &reversed.facts[i];
        if (fact->is_derived && fact->held != HELD_STATUS)
            fact->held = fact->held == HELD_TRUE ? HELD_FALSE : HELD_TRUE;
    }
    return reversed;
}

static void forget(Supposition *given, int index) {
    given->count--;
    for (int i = index; i < given->count; i++) given->facts[i] = given->facts[i + 1];
}

void supposition_learn(Supposition *given, Fact fact) {
    for (int i = given->count; i-- > 0;)
        if (is_operand_of(given, &given->facts[i], fact.operand)) forget(given, i);
    if (fact.held != HELD_UNKNOWN && given->count < FACT_LIMIT) given->facts[given->count++] = fact;
}

// `e`, `(e)`, `*e`, `state->e`, and the name in a declaration
static Range target_before(const Code *code, const Statement *statement, int sign) {
    const Token *tokens = code->tokens;
    if (declares_local(code, sign - 1)) return (Range){sign - 1, sign};

    int begin = operand_begin(tokens, sign - 1, statement->range.begin);
    begin -= tokens[begin - 1].mark == '*' && begin > statement->range.begin;
    return without_parentheses(tokens, (Range){begin, sign});
}

static void assign(Supposition *given, Range target, Range value, bool is_governed) {
    const Local *local = local_at(given->code, target.begin);
    Held held = supposed_value(given, value);
    if (local && symbol_among(local->variable.type.name, "bool"))
        held = held_of_truth(truth_of_held(given, held));

    bool is_flag = is_governed && !declares_local(given->code, target.begin);
    if (!is_flag && !supposition_touches(given, value)) held = HELD_UNKNOWN;
    if (target.begin < target.end)
        supposition_learn(given, (Fact){target, (uint8_t)held, false, true});
}

static void pass_token(Supposition *given, const Statement *statement, int at, bool is_governed) {
    const Code *code = given->code;
    const Token *tokens = code->tokens;
    const Token *token = &tokens[at];

    // cudaError_t e{call};
    if (token_opens(token) && token->partner > at && declares_local(code, at - 1))
        assign(given, (Range){at - 1, at}, (Range){at + 1, token->partner}, false);

    if (token->mark == '=' && at > statement->range.begin) {
        int open = token_group(tokens, at);
        Range value = {at + 1, open >= 0 ? tokens[open].partner : statement->range.end};
        int end = value.begin;
        while (end < value.end && tokens[end].mark != ',') end = skip_item(tokens, end);
        if (end < value.end) value.end = end;
        assign(given, target_before(code, statement, at), value, is_governed);
    }

    // `e |= next()`, `++tries`, `update(&e)`
    bool is_changed =
        token->kind == TOKEN_NAME && given->count &&
        ((token[1].kind == TOKEN_MARK && token_among(&token[1], "|= &= += -= /= >>= ++ --")) ||
         (token[-1].kind == TOKEN_MARK && token_among(&token[-1], "& ++ --")));
    if (is_changed && !declares_local(code, at))
        supposition_learn(given, (Fact){.operand = {at, at + 1}});
}

void supposition_pass(Supposition *given, const Statement *statement, bool is_governed) {
    for (int at = statement->range.begin;
         statement->kind <= STATEMENT_THROW && at < statement->range.end; at++)
        if (given->code->tokens[at].statement == statement)
            pass_token(given, statement, at, is_governed);

    for (int i = given->count; i-- > 0;)
        if (given->facts[i].is_call) forget(given, i);
    given->origin = -1;
}

bool suppositions_equal(const Supposition *a, const Supposition *b) {
    bool is_equal = a->count == b->count && a->origin == b->origin;
    for (int i = 0; is_equal && i < a->count; i++)
        is_equal = a->facts[i].held == b->facts[i].held &&
                   is_operand_of(a, &a->facts[i], b->facts[i].operand);
    return is_equal;
}
