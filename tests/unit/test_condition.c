// The expressions of #if as logic in three values.
#include "rows.h"
#include "syntax/condition.h"
#include "syntax/lexer.h"

static SymbolTable *table(void) {
    static SymbolTable symbols;
    if (!symbols.arena) symbols = symbol_table_make(&test_arena);
    return &symbols;
}

static const Test *test_of(Text text) {
    Tokens tokens = lex(&test_arena, table(), text);
    return test_read(table(), tokens.items, (int)tokens.count, false);
}

// "A; !B" stands for `#if !B` inside `#if A`.
static const Condition *condition_of(const char *text) {
    const Condition *condition = NULL;
    while (*text) {
        size_t length = strcspn(text, ";");
        condition = condition_with(table(), condition, test_of((Text){text, length}), true);
        text += length + (text[length] == ';');
    }
    return condition;
}

static const char *tree_of(const Test *test) {
    if (test->kind == TEST_NOT) return format("not(%s)", tree_of(test->left));
    if (test->left)
        return format("%s(%s, %s)", test->kind == TEST_AND ? "and" : "or", tree_of(test->left),
                      tree_of(test->right));
    if (test->relation)
        return format("%s%s%ld", test->name->text.bytes, test->relation->text.bytes, test->number);
    return format(test->kind == TEST_DEFINED ? "defined(%s)" : "'%s'", test->subject->text.bytes);
}

static const char *tree(const char *text) {
    return tree_of(test_of(text_of(text)));
}

// Of "GIVEN => CONDITION".
static const char *truth(const char *text) {
    const char *arrow = strstr(text, "=>");
    const Condition *given = condition_of(text_as_string((Text){text, (size_t)(arrow - text)}));
    const Condition *condition = condition_of(arrow + 2);

    Truth found = condition_truth(condition, (Build){.given = given});
    ck_assert(condition_follows(condition, given) == (found == TRUTH_YES));
    ck_assert(found != TRUTH_NO || conditions_exclude(given, condition));
    return bit_names(1U << found, "no maybe yes");
}

ROWS(operators_bind_as_in_c, tree,
     {
         {"defined A || defined(B)", "or(defined(A), defined(B))"},
         {"A || B && !C", "or('A', and('B', not('C')))"},
         {"((A || B)) && C", "and(or('A', 'B'), 'C')"},
         {"(A) && (B)", "and('A', 'B')"},
         {"!(A >= 0x10)", "not(A>=16)"},
         {"!A == B", "'! A == B'"},
         {"HAS(a || b) + 1", "'HAS ( a || b ) + 1'"},
         {"A &&", "and('A', '')"},
     })

ROWS(facts_decide_what_they_imply, truth,
     {
         {"=>", "yes"},
         {"=> A", "maybe"},
         {"A => B", "maybe"},
         {"defined(A) => A", "yes"},
         {"!A => A", "no"},
         {"A; B => B; A", "yes"},
         {"A => A; B", "maybe"},
         {"A => B; !A", "no"},
         {"A && B => B", "yes"},
         {"A || B => B", "maybe"},
         {"!(A || B) => B", "no"},
         {"!(A && B) => B", "maybe"},
         {"A => A || B", "yes"},
         {"!A => A && B", "no"},
         {"A > 1 => !(A > 1)", "no"},
     })

START_TEST(equal_conditions_share_an_address) {
    ck_assert_ptr_eq(condition_of("A; (B>1)"), condition_of("!!A; B > 1"));
    ck_assert_ptr_ne(condition_of("A"), condition_of("!A"));
    ck_assert_ptr_eq(condition_common(condition_of("A; B; C"), condition_of("A; C")),
                     condition_of("A"));
    ck_assert_ptr_null(condition_common(condition_of("A"), condition_of("B")));
}
END_TEST

START_TEST(a_conjunction_adds_only_what_is_new) {
    const Condition *both =
        condition_and(table(), condition_of("A"), condition_of("A; B; C"), condition_of("C"));
    ck_assert_ptr_eq(both, condition_of("A; B"));
}
END_TEST

START_TEST(a_default_holds_unless_a_fact_speaks_of_its_name) {
    const Test *test = test_of(text_of("A"));
    Map defaults = {0};
    *map_entry(&test_arena, &defaults, MAP_KEY(test), Truth) = TRUTH_NO;

    const Condition *a = condition_of("A");
    ck_assert_int_eq(condition_truth(a, (Build){NULL, NULL, &defaults}), TRUTH_NO);
    ck_assert_int_eq(condition_truth(a, (Build){NULL, a, &defaults}), TRUTH_YES);
    ck_assert_int_eq(condition_truth(a, (Build){condition_of("A > 1"), NULL, &defaults}),
                     TRUTH_MAYBE);
}
END_TEST

START_TEST(a_test_of_any_depth_is_read) {
    const char *signs = memset(arena_alloc(&test_arena, 10001), '!', 10000);
    ck_assert_str_eq(truth(format("A => %sA", signs)), "maybe");
}
END_TEST

Suite *condition_suite(void) {
    return SUITE_OF("condition", operators_bind_as_in_c, facts_decide_what_they_imply,
                    equal_conditions_share_an_address, a_conjunction_adds_only_what_is_new,
                    a_default_holds_unless_a_fact_speaks_of_its_name, a_test_of_any_depth_is_read);
}
