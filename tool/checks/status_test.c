// Follows the value through locals and functions to a comparison, and looks at its other side.
#include "checks/status_test.h"

#include "flow/use.h"
#include "macros/outside.h"
#include "macros/variant.h"
#include "names/candidate.h"
#include "names/link.h"
#include "project/inner_calls.h"
#include "syntax/head.h"

// A value that passes through more locals and functions than this is not taken for a status.
enum { STEP_LIMIT = 4 };

typedef struct {
    Scope *scope;
    const Code *code;
    int steps;
} Trace;

static bool is_tested(Trace trace, Range value);

static bool contains_any(Text text, const char *words) {
    for (const char *rest = words; *rest;) {
        Text word = text_take_word(&rest);
        if (memmem(text.bytes, text.length, word.bytes, word.length)) return true;
    }
    return false;
}

// `WD_SUCCESS`, or what `#define WD_SUCCESS 0` has made of it
static bool is_success(const Token *token) {
    if (token->macro && !token->macro->has_parameters && names_success(token->macro->name->text))
        return true;
    return token->kind == TOKEN_NAME && names_success(token->text) && token[1].mark != '(';
}

// The last word of the operand that starts here: `Ok` in `(wd::Status::Ok)`.
static const Token *word_from(const Token *token) {
    while (token->mark == '(' || token_is(token, "::") || token_is(&token[1], "::")) token++;
    return token;
}

static const Token *word_up_to(const Token *token) {
    while (token->mark == ')') token--;
    return token;
}

// With its parentheses and casts, and in a test with the assignment of it: `(e = (int)value)`.
static Range widened(const Code *code, Range value) {
    const Token *tokens = code->tokens;
    const Statement *statement = tokens[value.begin].statement;
    while (value.begin > statement->range.begin) {
        const Token *before = &tokens[value.begin - 1];
        bool is_enclosed = before->mark == '(' && before->partner == value.end;
        int callee = is_enclosed ? callee_before(code, value.begin - 1) : -1;

        if (is_enclosed && callee < 0)
            value = (Range){value.begin - 1, value.end + 1};
        else if (is_enclosed && text_ends_with(tokens[callee].text, "_cast"))
            value = (Range){callee, value.end + 1};
        else if (before->mark == ')' && before->partner >= statement->range.begin)
            value.begin = before->partner;
        else if (before->mark == '=' && statement->kind == STATEMENT_TEST &&
                 value.begin - 2 >= statement->range.begin)
            value.begin -= 2;
        else
            break;
    }
    return value;
}

bool is_compared_with_success(const Token *tokens, Range value) {
    const Token *before = &tokens[value.begin - 1];
    const Token *after = &tokens[value.end];
    return (token_among(after, "== !=") && is_success(word_from(&after[1]))) ||
           (token_among(before, "== !=") && is_success(word_up_to(&before[-1])));
}

// switch (value) { case WD_SUCCESS: break; default: abort(); }
static bool has_case_for_success(const Token *tokens, Range value) {
    const Statement *test = tokens[value.begin].statement;
    if (test->kind != STATEMENT_TEST || test->parent->kind != STATEMENT_SWITCH) return false;

    array_each (label, &test->next)
        if ((*label)->kind == STATEMENT_CASE && is_success(&tokens[(*label)->range.end - 1]))
            return true;
    return false;
}

// `if (value == 0) break;` and `if (value == 0) return;`, with the failure's code after them
static bool leaves_if_zero(const Token *after) {
    return token_is(after, "==") && token_is(&after[1], "0") && after[2].mark == ')' &&
           token_among(&after[3], "break return") && after[4].mark == ';' && after[5].mark != '}';
}

// `0`, or a constant like `WD_STATUS_GOOD` that the check spells itself
static bool may_mean_success(const Token *token) {
    bool is_argument = token->span && !token->span->macro;
    bool is_constant = token->kind == TOKEN_NAME && text_is_capitals(token->text) &&
                       !token_among(token, "NULL TRUE FALSE EOF") && token[1].mark != '(';
    return token_is(token, "0") || (is_constant && !is_argument);
}

// `value`, `value != 0`, `value < 0`, `value == -1` and `0 != value` hold for a failure.
static bool is_number_test(const Token *tokens, Range value) {
    const Token *before = &tokens[value.begin - 1];
    const Token *after = &tokens[value.end];
    Range whole = tokens[value.begin].statement->range;
    if (value.begin == whole.begin && value.end == whole.end) return true;

    if (token_is(before, "!=")) return may_mean_success(&before[-1]);
    if (token_is(after, "==")) return after[1].mark == '-' && token_is(&after[2], "1");
    if (token_is(after, "!=")) return may_mean_success(&after[1]);
    return after->mark == '<' && token_is(&after[1], "0");
}

static bool acts_on_failure(const Token *token) {
    if (token_is(token, "return")) return token[1].mark != ';';
    return token->symbol &&
           (token_among(token, "abort exit _exit terminate assert throw goto stderr cerr") ||
            contains_any(token->text, "rror RROR FATAL atal FAIL fail"));
}

// if (value != 0) { puts("failed"); exit(1); }
static bool is_failure_if_nonzero(const Code *code, Range value) {
    const Token *tokens = code->tokens;
    const Statement *test = tokens[value.begin].statement;
    if (test->kind != STATEMENT_TEST || test->parent->kind != STATEMENT_IF ||
        !is_number_test(tokens, value))
        return false;

    // `if (!(value != 0))` asserts the opposite.
    for (int i = test->range.begin; i < value.begin; i++)
        if (tokens[i].mark == '!') return false;

    int end = test->range.end + 1;
    while (end < code->count && tokens[end].mark != ';' && tokens[end].mark != '{')
        end = token_skip(tokens, end);
    if (end < code->count) end = token_skip(tokens, end);

    for (int i = test->range.end + 1; i < end; i++)
        if (acts_on_failure(&tokens[i])) return true;
    return false;
}

static bool is_local_tested(Trace trace, const Local *local, int from) {
    if (!local || local->variable.type.is_pointer ||
        symbol_among(local->variable.type.name, "bool"))
        return false;

    trace.steps++;
    for (size_t i = local_mention_from(local, from); i < local->mentions.count; i++) {
        int at = local->mentions.items[i];
        if (is_tested(trace, (Range){at, at + 1})) return true;
    }
    return false;
}

static bool is_parameter_tested(Trace trace, const Declaration *function, int index) {
    array_each (local, &trace.code->locals->all) {
        const Body *body = local->body;
        if (local->parameter == index && body->name >= 0 &&
            trace.code->tokens[body->name].symbol == function->name)
            return is_local_tested(trace, local, body->range.begin);
    }
    return false;
}

static bool is_tested_in_function(Trace trace, const Declaration *function, int index) {
    if (!function->brace) return false;
    Scope *scope = scope_hold(trace.scope->project, function->file);
    const RegionList *regions =
        map_get(&function->file->regions->by_brace, MAP_KEY(function->brace));

    bool is_found = false;
    array_each (region, regions) {
        Variants each = variants_of_region(scope, *region);
        while (variants_next(&each))
            is_found =
                is_found || is_parameter_tested((Trace){scope, each.current.code, trace.steps},
                                                function, index);
    }
    scope_release(scope);
    return is_found;
}

// A name from outside is a check if the file also wraps it around a call of a library in the table.
static bool wraps_known_call(const Scope *scope, const Symbol *name) {
    const Tokens *code = &scope->unit->layout.code;
    for (size_t i = 0; i + 3 < code->count; i++) {
        const Token *token = &code->items[i];
        if (token->symbol == name && token[1].mark == '(' && token[2].symbol &&
            token[2].symbol->function && token[3].mark == '(')
            return true;
    }
    return false;
}

static bool is_tested_by_callee(Trace trace, Use use) {
    const Token *tokens = trace.code->tokens;
    int name = callee_before(trace.code, use.token);
    if (tokens[name].kind != TOKEN_NAME) return false;

    Arena scratch = {0};
    Context context = {.arena = &scratch, .scope = trace.scope, .code = trace.code};
    Declarations own = candidates_for(&context, call_at(trace.code, name)).declarations;

    int index = argument_index(tokens, use.token, use.expression.begin);
    bool is_found = false;
    array_each (candidate, &own) {
        const Declarations *bodies = definitions_for(trace.scope->project, *candidate);
        array_each (each, bodies) is_found = is_found || is_tested_in_function(trace, *each, index);
    }
    arena_free(&scratch);
    if (own.count) return is_found;

    // CHECK_EQ(value, WD_SUCCESS)
    const Token *after = &tokens[use.expression.end];
    const Symbol *check = tokens[name].symbol;
    return (after->mark == ',' && is_success(word_from(&after[1]))) || is_cufix_macro(check) ||
           (check->check && check->check->library) || wraps_known_call(trace.scope, check);
}

static bool is_tested(Trace trace, Range value) {
    const Code *code = trace.code;
    if (trace.steps > STEP_LIMIT || !code->tokens[value.begin].statement) return false;

    value = widened(code, value);
    if (is_compared_with_success(code->tokens, value) || is_failure_if_nonzero(code, value) ||
        has_case_for_success(code->tokens, value) || leaves_if_zero(&code->tokens[value.end]))
        return true;

    Use use = use_of(code, value);
    if (use.is_changed) return false;
    if (use.kind == USE_STORED) return is_local_tested(trace, local_at(code, use.token), value.end);
    return use.kind == USE_PASSED && is_tested_by_callee(trace, use);
}

bool is_tested_as_status(Scope *scope, const Code *code, Range value) {
    return is_tested((Trace){scope, code, 0}, value);
}
