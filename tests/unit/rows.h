// Table-driven tests: a function describes each input in words, and a row says which.
#ifndef CUFIX_TESTS_ROWS_H
#define CUFIX_TESTS_ROWS_H

#include "base/array.h"
#include "suite.h"

typedef struct {
    const char *input, *expected;
} Row;

// Fails, after printing every row that is described otherwise.
void check_rows(const char *(*describe)(const char *input), const Row *rows, size_t count);

// A test of rows: ROWS(test_name, describe, {{"input", "expected"}, ...})
#define ROWS(name, describe, ...)                   \
    START_TEST(name) {                              \
        static const Row rows[] = __VA_ARGS__;      \
        check_rows(describe, rows, COUNT_OF(rows)); \
    }                                               \
    END_TEST

// A string that lives as long as the test.
#define format(...) arena_printf(&test_arena, __VA_ARGS__)

// Adds a word to a description, which starts as "". An empty word adds nothing.
void say(const char **description, const char *word);

// The names of the bits that are set. `names` holds a word for each bit, the lowest first.
const char *bit_names(unsigned bits, const char *names);

#endif
