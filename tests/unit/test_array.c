// The typed, growing array.
#include "base/array.h"
#include "suite.h"

typedef Array(int) Numbers;

static int compare_numbers(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

START_TEST(growing_keeps_the_items_in_linear_memory) {
    enum { ITEMS = 100000 };
    Numbers numbers = {0};
    for (int i = 0; i < ITEMS; i++) array_push(&test_arena, &numbers, i);
    int in_place = 0;
    array_each (number, &numbers) in_place += *number == number - numbers.items;
    ck_assert_int_eq(in_place, ITEMS);
    ck_assert_int_eq(*array_last(&numbers), ITEMS - 1);
    ck_assert_uint_le(test_arena.size, sizeof(int) * ITEMS * 4);
}
END_TEST

START_TEST(an_item_may_be_computed_from_the_array) {
    Numbers numbers = {0};
    array_push(&test_arena, &numbers, 1);
    for (int i = 0; i < 10; i++) array_push(&test_arena, &numbers, *array_last(&numbers) * 2);
    ck_assert_int_eq(numbers.items[10], 1024);
}
END_TEST

START_TEST(an_item_may_hold_commas) {
    Array(Text) texts = {0};
    array_push(&test_arena, &texts, (Text){"abc", 2});
    assert_text(texts.items[0], "ab");
}
END_TEST

START_TEST(sorts) {
    Numbers numbers = {0};
    for (int i = 0; i < 5; i++) array_push(&test_arena, &numbers, i * 3 % 5);
    array_sort(&numbers, compare_numbers);
    const int sorted[] = {0, 1, 2, 3, 4};
    ck_assert_mem_eq(numbers.items, sorted, sizeof sorted);
}
END_TEST

START_TEST(an_empty_array_sorts_and_yields_nothing) {
    const Numbers numbers = {0};
    array_sort(&numbers, compare_numbers);
    int visits = 0;
    array_each (number, &numbers) visits++;
    ck_assert_int_eq(visits, 0);
}
END_TEST

Suite *array_suite(void) {
    return SUITE_OF("array", growing_keeps_the_items_in_linear_memory,
                    an_item_may_be_computed_from_the_array, an_item_may_hold_commas, sorts,
                    an_empty_array_sorts_and_yields_nothing);
}
