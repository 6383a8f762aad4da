// The map from bytes to a pointer.
#include "base/map.h"
#include "suite.h"

START_TEST(a_new_key_has_no_value) {
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, text_of("a")));
    ck_assert_ptr_null(*map_slot(&test_arena, &map, text_of("a")));
}
END_TEST

START_TEST(the_key_is_copied) {
    Map map = {0};
    char key[] = "abc";
    *map_slot(&test_arena, &map, text_of(key)) = &map;
    key[0] = 'x';
    ck_assert_ptr_eq(map_get(&map, text_of("abc")), &map);
    ck_assert_ptr_null(map_get(&map, text_of(key)));
}
END_TEST

START_TEST(keys_are_bytes_and_may_be_empty) {
    Map map = {0};
    int values[2] = {0};
    *map_slot(&test_arena, &map, (Text){"a\0b", 3}) = &values[0];
    *map_slot(&test_arena, &map, (Text){0}) = &values[1];
    ck_assert_ptr_eq(map_get(&map, (Text){"a\0b", 3}), &values[0]);
    ck_assert_ptr_null(map_get(&map, (Text){"a\0c", 3}));
    ck_assert_ptr_eq(map_get(&map, text_of("")), &values[1]);
}
END_TEST

START_TEST(slots_stay_where_they_are_as_the_map_grows) {
    enum { KEYS = 2000 };
    Map map = {0};
    void **slots[KEYS];
    for (int i = 0; i < KEYS; i++) slots[i] = map_slot(&test_arena, &map, MAP_KEY(i));
    for (int i = 0; i < KEYS; i++) *slots[i] = (void *)&slots[i];
    for (int i = 0; i < KEYS; i++) ck_assert_ptr_eq(map_get(&map, MAP_KEY(i)), (void *)&slots[i]);
}
END_TEST

Suite *map_suite(void) {
    return SUITE_OF("map", a_new_key_has_no_value, the_key_is_copied,
                    keys_are_bytes_and_may_be_empty, slots_stay_where_they_are_as_the_map_grows);
}
