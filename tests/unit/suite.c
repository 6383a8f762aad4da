// A list of tests as a suite.
#include "suite.h"

Arena test_arena;

static void release_arena(void) {
    arena_free(&test_arena);
}

Suite *suite_of(const char *name, const TTest *const *tests) {
    TCase *all = tcase_create(name);
    tcase_add_checked_fixture(all, NULL, release_arena);
    for (; *tests; tests++) tcase_add_test(all, *tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, all);
    return suite;
}

const char *text_as_string(Text text) {
    return arena_copy(&test_arena, text.bytes, text.length);
}
