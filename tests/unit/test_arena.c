// Pieces of an arena are zeroed, aligned and apart.
#include "suite.h"

#include <stdalign.h>

static bool is_filled(const char *bytes, size_t size, char byte) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != byte) return false;
    return true;
}

START_TEST(pieces_of_mixed_sizes_are_zeroed_aligned_and_apart) {
    enum { PIECES = 200 };
    char *pieces[PIECES];
    size_t sizes[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        sizes[i] = i * i * 37 % 40009; // both sides of a block's size
        pieces[i] = arena_alloc(&test_arena, sizes[i]);
        ck_assert_uint_eq((uintptr_t)pieces[i] % alignof(void *), 0);
        ck_assert(is_filled(pieces[i], sizes[i], 0));
        memset(pieces[i], (char)(i + 1), sizes[i]);
    }
    for (size_t i = 0; i < PIECES; i++) ck_assert(is_filled(pieces[i], sizes[i], (char)(i + 1)));
}
END_TEST

START_TEST(a_large_piece_costs_only_its_size) {
    arena_alloc(&test_arena, 16);
    size_t before = test_arena.size;
    arena_alloc(&test_arena, 1000000);
    arena_alloc(&test_arena, 16);
    ck_assert_uint_ge(test_arena.size, before + 1000000);
    ck_assert_uint_le(test_arena.size, before + 1000000 + 16);
}
END_TEST

START_TEST(a_copy_keeps_nuls_and_gains_one) {
    ck_assert_mem_eq(arena_copy(&test_arena, "a\0bcd", 3), "a\0b", 4);
    ck_assert_str_eq(arena_copy(&test_arena, NULL, 0), "");
}
END_TEST

START_TEST(formats_text_of_any_length) {
    ck_assert_str_eq(arena_printf(&test_arena, "%s:%d", "a.cu", 12), "a.cu:12");
    ck_assert_uint_eq(strlen(arena_printf(&test_arena, "%100000d", 1)), 100000);
}
END_TEST

START_TEST(a_freed_arena_is_empty_and_usable) {
    memset(arena_alloc(&test_arena, 64), 'x', 64);
    arena_free(&test_arena);
    ck_assert_uint_eq(test_arena.size, 0);
    ck_assert(is_filled(arena_alloc(&test_arena, 64), 64, 0));
}
END_TEST

Suite *arena_suite(void) {
    return SUITE_OF("arena", pieces_of_mixed_sizes_are_zeroed_aligned_and_apart,
                    a_large_piece_costs_only_its_size, a_copy_keeps_nuls_and_gains_one,
                    formats_text_of_any_length, a_freed_arena_is_empty_and_usable);
}
