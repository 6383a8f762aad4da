// Follows an output, in the order of the text, to the next thing that is done with it.
#include "flow/answer.h"

typedef enum { NULL_TEST_NONE, NULL_TEST_IS_SET, NULL_TEST_IS_NULL } NullTest;

typedef struct {
    const Code *code;
    Range spelling;
    bool is_indirect;    // the output is what `spelling` points to
    bool is_allocation;  // a test for null counts even after other uses
    const Token *preset; // the literal that it starts with, or NULL
} Output;

// `if (p) cudaFree(p)` asks whether there is something to release, not whether it failed.
static bool guards_release(const Statement *test) {
    const Statement *first = test->parent->inner;
    while (first && (first->kind == STATEMENT_BLOCK || first->kind == STATEMENT_DO))
        first = first->inner;
    if (first && first->kind == STATEMENT_IF) first = first->test;

    for (int i = first ? first->range.begin : 0; first && i < first->range.end; i++) {
        const Symbol *name = test->body->code->tokens[i].symbol;
        if (name && name->function && name->function->role == ROLE_RELEASE) return true;
    }
    return false;
}

static bool is_untouched(const Output *output, const Token *token) {
    if (token->mark == '(' && token->partner >= 0) {
        const Token *after = &output->code->tokens[token->partner + 1];
        return token_is_null(&token[1]) || token_is_null(after);
    }
    token += token->mark == '-';
    return token_is_null(token) ||
           (output->preset && text_equal(token->text, output->preset->text));
}

static Range with_parentheses(const Code *code, Range range) {
    const Token *tokens = code->tokens;
    while (range.begin > tokens[range.begin].statement->range.begin &&
           tokens[range.begin - 1].mark == '(' && tokens[range.begin - 1].partner == range.end &&
           callee_before(code, range.begin - 1) < 0)
        range = (Range){range.begin - 1, range.end + 1};
    return range;
}

static NullTest null_test_of(const Output *output, Range use) {
    use = with_parentheses(output->code, use);
    const Token *tokens = output->code->tokens;
    const Statement *statement = tokens[use.begin].statement;
    const Token *before = &tokens[use.begin - 1];
    const Token *after = &tokens[use.end];
    if (token_among(after, "[ -> . (")) return NULL_TEST_NONE;

    bool equals = (token_is(after, "==") && is_untouched(output, &after[1])) ||
                  (token_is(before, "==") && is_untouched(output, &before[-1]));
    if (before->mark == '!' || equals ||
        (token_is(&before[-1], "assert") && token_among(after, ") &&")))
        return NULL_TEST_IS_NULL;

    bool differs = (token_among(after, "!= > >= < <=") && is_untouched(output, &after[1])) ||
                   (token_is(before, "!=") && is_untouched(output, &before[-1]));
    bool is_below_one = (after->mark == '<' || token_is(after, ">=")) && token_is(&after[1], "1");
    bool is_operand = token_among(after, "? && ||")
                          ? !token_among(before, "== != < > <= >=")
                          : token_among(before, "&& ||") && token_among(after, ") ;");
    bool is_test = statement->kind == STATEMENT_TEST;
    bool is_whole_test =
        is_test && statement->range.begin == use.begin && statement->range.end == use.end;

    bool holds = differs || is_below_one || is_operand || is_whole_test;
    return holds && !(is_test && guards_release(statement)) ? NULL_TEST_IS_SET : NULL_TEST_NONE;
}

// The use of the output that starts at the token, or an empty range.
static Range use_at(const Output *output, int begin) {
    const Token *tokens = output->code->tokens;
    Range use = {begin, begin + output->spelling.end - output->spelling.begin};
    if (tokens[begin].symbol != tokens[output->spelling.begin].symbol ||
        use.end > output->code->count || !tokens[begin].statement ||
        !same_tokens(tokens, output->spelling, use))
        return (Range){0, 0};

    if (token_is(&tokens[begin - 2], "this"))
        use.begin -= 2;
    else if (token_among(&tokens[begin - 1], ". ->"))
        return (Range){0, 0};
    if (output->is_indirect && tokens[use.begin - 1].mark == '*') use.begin--;
    return tokens[use.begin].statement ? use : (Range){0, 0};
}

// `if (!p)` counts until the pointer is allocated again. `if (p)` counts only as the next thing
// done with it, since later it may ask whether an optional buffer is there.
static void follow(const Output *output, Range rest, Outputs *found) {
    const Token *tokens = output->code->tokens;
    bool is_next = true;

    for (int i = rest.begin; i < rest.end && (is_next || output->is_allocation); i++) {
        Range use = use_at(output, i);
        if (!use.end) continue;

        // In the other branch it is only the other way to allocate it.
        bool is_set_again = tokens[use.begin - 1].mark == '&' || tokens[use.end].mark == '=';
        if (is_set_again && !is_next) return;

        NullTest test = is_set_again ? NULL_TEST_NONE : null_test_of(output, use);
        found->is_tested |= test == NULL_TEST_IS_NULL || (test == NULL_TEST_IS_SET && is_next);
        found->is_returned |= is_next && tokens[use.begin].statement->kind == STATEMENT_RETURN &&
                              tokens[use.end].mark == ';';
        if (found->is_tested) return;
        is_next &= is_set_again;
    }
}

static void follow_after(Output output, Call call, Outputs *found) {
    const Token *tokens = output.code->tokens;
    if (output.spelling.end - output.spelling.begin > 2 &&
        token_is(&tokens[output.spelling.begin], "this"))
        output.spelling.begin += 2;
    if (output.spelling.begin >= output.spelling.end) return;

    const Statement *statement = tokens[call.open].statement;
    Range rest = {call.range.end, statement->body->range.end};
    const Local *local = local_at(output.code, output.spelling.begin);
    if (local) {
        Range value = local->variable.value;
        if (value.begin < value.end && tokens[value.end - 1].kind == TOKEN_LITERAL)
            output.preset = &tokens[value.end - 1];
        found->is_callers |= local->parameter >= 0 && output.is_indirect;

        size_t next = local_mention_from(local, rest.begin);
        rest = next < local->mentions.count
                   ? (Range){local->mentions.items[next], *array_last(&local->mentions) + 1}
                   : (Range){0, 0};
    }
    follow(&output, rest, found);

    // while (!p) cudaMalloc(&p, n);
    while (statement && statement->kind != STATEMENT_LOOP) statement = statement->parent;
    if (statement && statement->test->range.end <= call.range.begin)
        follow(&output, statement->test->range, found);
}

Outputs outputs_of(const Code *code, Call call, bool is_allocation) {
    const Token *tokens = code->tokens;
    Outputs found = {0};
    int close = tokens[call.open].partner;

    // `cudaMemcpy(&done, ...); if (done)` tests the program's data, not whether the copy worked.
    if (call.name >= 0 && text_contains(tokens[call.name].text, "Memcpy")) return found;

    for (int begin = call.open + 1, end = 0; begin < close; begin = end + 1) {
        end = find_mark(tokens, (Range){begin, close}, ',');
        Range argument = without_casts(tokens, (Range){begin, end});
        bool by_address = argument.begin < argument.end && tokens[argument.begin].mark == '&';
        bool is_pointer = is_allocation && begin == call.open + 1;
        if (!by_address && !is_pointer) continue;

        Range spelling =
            without_parentheses(tokens, (Range){argument.begin + by_address, argument.end});
        follow_after((Output){code, spelling, !by_address, is_pointer, NULL}, call, &found);
    }
    return found;
}

bool result_is_tested(const Code *code, Call call) {
    const Token *tokens = code->tokens;
    Output output = {.code = code, .spelling = call.range};
    if (null_test_of(&output, call.range)) return true;

    int sign = call.range.begin - 1;
    if (tokens[sign].mark == ')' && tokens[sign].partner > 0) sign = tokens[sign].partner - 1;
    const Statement *statement = tokens[call.open].statement;
    if (tokens[sign].mark != '=' || sign <= statement->range.begin) return false;
    if (statement->kind == STATEMENT_TEST) return true;

    Outputs found = {0};
    output.spelling = (Range){operand_begin(tokens, sign - 1, statement->range.begin), sign};
    follow_after(output, call, &found);
    return found.is_tested;
}
