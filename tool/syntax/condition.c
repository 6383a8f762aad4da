// Reads the expression of an #if as logic over opaque tests, and evaluates it in three values.
#include "syntax/condition.h"

// Past this depth of parentheses and operators, the rest is one opaque test, which may hold or not.
enum { TEST_DEPTH_LIMIT = 64 };

// The first such operator outside parentheses, or `count`.
static int find_operator(const Token *tokens, int count, const char *operators) {
    int depth = 0;
    for (int i = 0; i < count; i++) {
        depth += (tokens[i].mark == '(') - (tokens[i].mark == ')');
        if (depth == 0 && token_among(&tokens[i], operators)) return i;
    }
    return count;
}

static bool is_parenthesized(const Token *tokens, int count) {
    return count > 2 && tokens->mark == '(' && find_operator(tokens, count, ")") == count - 1;
}

static Symbol *spelling_of(SymbolTable *table, const Token *tokens, int count) {
    Arena scratch = {0};
    Array(char) bytes = {0};
    for (int i = 0; i < count; i++) {
        if (i) array_push(&scratch, &bytes, ' ');
        for (size_t j = 0; j < tokens[i].text.length; j++)
            array_push(&scratch, &bytes, tokens[i].text.bytes[j]);
    }
    Symbol *spelling = symbol_of(table, (Text){bytes.items, bytes.count});
    arena_free(&scratch);
    return spelling;
}

// atom: 'defined' (NAME | '(' NAME ')') | NAME [RELATION NUMBER] | anything else
static Test read_atom(SymbolTable *table, const Token *tokens, int count) {
    if ((count == 2 || count == 4) && token_is(tokens, "defined") && tokens[count / 2].symbol) {
        Symbol *name = tokens[count / 2].symbol;
        return (Test){.kind = TEST_DEFINED, .subject = name, .name = name};
    }

    Test test = {.kind = TEST_VALUE, .subject = spelling_of(table, tokens, count)};
    if (count == 1) test.name = tokens->symbol;
    if (count == 3 && token_among(&tokens[1], "== != < > <= >=") &&
        tokens[2].kind == TOKEN_LITERAL) {
        test.name = tokens->symbol;
        test.relation = symbol_of(table, tokens[1].text);
        test.number = strtol(symbol_of(table, tokens[2].text)->text.bytes, NULL, 0);
    }
    return test;
}

static const Test *shared(SymbolTable *table, Test test) {
    test.is_defined_above =
        test.name && table->layout && test.name->defined_in_layout == table->layout;
    uintptr_t key[] = {test.kind, (uintptr_t)test.left, (uintptr_t)test.right,
                       (uintptr_t)test.subject, test.is_defined_above};
    void **slot = map_slot(table->arena, &table->tests, MAP_KEY(key));
    if (!*slot) *slot = arena_keep(table->arena, test);
    return *slot;
}

// test: test '||' test | test '&&' test | '!' operand | '(' test ')' | atom
static const Test *read_test(SymbolTable *table, const Token *tokens, int count, int depth) {
    if (depth++ == TEST_DEPTH_LIMIT) return shared(table, read_atom(table, tokens, count));
    if (is_parenthesized(tokens, count)) return read_test(table, tokens + 1, count - 2, depth);

    int split = find_operator(tokens, count, "||");
    if (split == count) split = find_operator(tokens, count, "&&");
    if (split < count)
        return shared(
            table, (Test){.kind = token_is(&tokens[split], "||") ? TEST_OR : TEST_AND,
                          .left = read_test(table, tokens, split, depth),
                          .right = read_test(table, tokens + split + 1, count - split - 1, depth)});

    if (count && tokens->mark == '!' && find_operator(tokens, count, "== != < > <= >=") == count)
        return shared(table, (Test){.kind = TEST_NOT,
                                    .left = read_test(table, tokens + 1, count - 1, depth)});
    return shared(table, read_atom(table, tokens, count));
}

const Test *test_read(SymbolTable *table, const Token *tokens, int count, bool is_defined_test) {
    if (!is_defined_test || !count || !tokens->symbol) return read_test(table, tokens, count, 0);
    return shared(table,
                  (Test){.kind = TEST_DEFINED, .subject = tokens->symbol, .name = tokens->symbol});
}

const Condition *condition_with(SymbolTable *table, const Condition *outer, const Test *test,
                                bool holds) {
    for (; test->kind == TEST_NOT; test = test->left) holds = !holds;

    uintptr_t key[] = {(uintptr_t)outer, (uintptr_t)test, holds};
    void **slot = map_slot(table->arena, &table->conditions, MAP_KEY(key));
    Condition condition = {test, holds, outer ? outer->depth + 1 : 1, outer};
    if (!*slot) *slot = arena_keep(table->arena, condition);
    return *slot;
}

Truth truth_negated(Truth truth) {
    return (Truth)(TRUTH_YES - truth);
}

// What a fact says of a test. `is_related` is set if it says only that the test's name is in use.
static Truth implied_by(const Test *fact, bool holds, const Test *test, bool *is_related) {
    if (fact == test || (fact->subject && fact->subject == test->subject))
        return holds ? TRUTH_YES : TRUTH_NO;
    if (fact->kind == TEST_NOT) return implied_by(fact->left, !holds, test, is_related);
    if (!fact->left) {
        *is_related |= holds && fact->name && fact->name == test->name;
        return TRUTH_MAYBE;
    }

    Truth left = implied_by(fact->left, holds, test, is_related);
    Truth right = implied_by(fact->right, holds, test, is_related);
    if (holds != (fact->kind == TEST_AND)) {
        *is_related |= left == TRUTH_YES || right == TRUTH_YES;
        return TRUTH_MAYBE;
    }
    return left == TRUTH_MAYBE ? right : left;
}

static Truth test_truth(const Test *test, Build build) {
    bool is_related = false;
    const Condition *lists[] = {build.given, build.also_given};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const Condition *fact = lists[i]; fact; fact = fact->outer) {
            Truth truth = implied_by(fact->test, fact->holds, test, &is_related);
            if (truth != TRUTH_MAYBE) return truth;
        }

    if (test->kind == TEST_NOT) return truth_negated(test_truth(test->left, build));
    if (test->left) {
        Truth left = test_truth(test->left, build);
        Truth right = test_truth(test->right, build);
        return (left < right) == (test->kind == TEST_AND) ? left : right;
    }

    const Truth *truth =
        build.defaults && !is_related ? map_get(build.defaults, MAP_KEY(test)) : NULL;
    return truth ? *truth : TRUTH_MAYBE;
}

static Truth fact_truth(const Condition *fact, Build build) {
    Truth truth = test_truth(fact->test, build);
    return fact->holds ? truth : truth_negated(truth);
}

Truth condition_truth(const Condition *condition, Build build) {
    const Condition *known = condition_common(condition, build.given);
    Truth truth = TRUTH_YES;
    for (; condition != known && truth != TRUTH_NO; condition = condition->outer) {
        Truth each = fact_truth(condition, build);
        if (each < truth) truth = each;
    }
    return truth;
}

const Condition *condition_and(SymbolTable *table, const Condition *first, const Condition *second,
                               const Condition *known) {
    if (!second) return first;
    if (!first && !known) return second;
    if (first == second) return first; // even if its facts contradict each other

    first = condition_and(table, first, second->outer, known);
    if (fact_truth(second, (Build){first, known, NULL}) == TRUTH_YES) return first;
    return condition_with(table, first, second->test, second->holds);
}

const Condition *condition_common(const Condition *a, const Condition *b) {
    while (a && b && a != b) {
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a == b ? a : NULL;
}

bool conditions_exclude(const Condition *a, const Condition *b) {
    if (!a || !b) return false;
    return condition_truth(a, (Build){.given = b}) == TRUTH_NO ||
           condition_truth(b, (Build){.given = a}) == TRUTH_NO;
}

bool condition_follows(const Condition *condition, const Condition *given) {
    return condition_truth(condition, (Build){.given = given}) == TRUTH_YES;
}
