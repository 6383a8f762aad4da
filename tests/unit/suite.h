// What every suite needs: a list of tests as a suite, an arena, and a comparison for Text.
#ifndef CUFIX_TESTS_SUITE_H
#define CUFIX_TESTS_SUITE_H

#include "base/arena.h"
#include "base/text.h"

#include <check.h>

// Empty when a test of SUITE_OF starts, and released when it ends.
extern Arena test_arena;

// return SUITE_OF("path", joins, finds_the_folder);
#define SUITE_OF(name, ...) suite_of(name, (const TTest *const[]){__VA_ARGS__, NULL})
Suite *suite_of(const char *name, const TTest *const *tests);

#define assert_text(text, expected) ck_assert_str_eq(text_as_string(text), expected)
const char *text_as_string(Text text);

#endif
