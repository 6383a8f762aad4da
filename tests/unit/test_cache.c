// Arenas that are kept for a while after their last use.
#include "base/cache.h"
#include "suite.h"

enum { ENTRIES = 8, SIZE = 100000 };

static void use(Cache *cache, Cached *entry, Arena *arena) {
    cache_hold(&test_arena, cache, entry);
    if (entry->arena) return;
    entry->arena = arena;
    arena_take(arena, SIZE);
}

START_TEST(the_oldest_go_once_the_limit_is_passed) {
    Cache cache = {.limit = (size_t)3 * SIZE};
    Cached entries[ENTRIES] = {0};
    Arena arenas[ENTRIES] = {0};
    for (int i = 0; i < ENTRIES; i++) {
        use(&cache, &entries[i], &arenas[i]);
        cache_release(&cache, &entries[i]);
    }
    ck_assert_ptr_null(entries[0].arena);
    ck_assert_ptr_nonnull(entries[ENTRIES - 1].arena);
    ck_assert_uint_le(cache.size, (size_t)4 * SIZE);
    cache_free(&cache);
}
END_TEST

START_TEST(one_that_is_held_stays) {
    Cache cache = {.limit = SIZE};
    Cached entries[ENTRIES] = {0};
    Arena arenas[ENTRIES] = {0};
    use(&cache, &entries[0], &arenas[0]);
    for (int i = 1; i < ENTRIES; i++) {
        use(&cache, &entries[i], &arenas[i]);
        cache_release(&cache, &entries[i]);
    }
    ck_assert_ptr_eq(entries[0].arena, &arenas[0]);
    ck_assert_ptr_null(entries[1].arena);
    cache_release(&cache, &entries[0]);
    cache_free(&cache);
}
END_TEST

Suite *cache_suite(void) {
    return SUITE_OF("cache", the_oldest_go_once_the_limit_is_passed, one_that_is_held_stays);
}
