/* The main function of every test program: runs the test that the argument names. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 64, HARNESS_FAILURE = 99 };

static struct {
    const char *name;
    void (*body)(void);
} tests[MOST_TESTS];
static int test_count;

void harness_add(const char *name, void (*body)(void)) {
    REQUIRE(test_count < MOST_TESTS);
    tests[test_count].name = name;
    tests[test_count++].body = body;
}

void harness_fail(const char *file, int line, const char *condition) {
    printf("%s:%d: not true: %s\n", file, line, condition);
    (void)fflush(stdout);
    _Exit(HARNESS_FAILURE);
}

int main(int argc, char **argv) {
    for (int i = 0; argc == 2 && i < test_count; i++) {
        if (strcmp(argv[1], tests[i].name) != 0) continue;
        tests[i].body();
        return 0;
    }
    puts("name one test:");
    for (int i = 0; i < test_count; i++) puts(tests[i].name);
    return HARNESS_FAILURE;
}
