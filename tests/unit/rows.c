// Table-driven tests.
#include "rows.h"

#include <stdio.h>

void check_rows(const char *(*describe)(const char *input), const Row *rows, size_t count) {
    int wrong = 0;
    for (; count; count--, rows++) {
        const char *found = describe(rows->input);
        if (strcmp(found, rows->expected) == 0) continue;
        (void)fprintf(stderr, "   input: %s\nexpected: %s\n   found: %s\n\n", rows->input,
                      rows->expected, found);
        wrong++;
    }
    ck_assert_msg(!wrong, "%d rows differ", wrong);
}

void say(const char **description, const char *word) {
    *description = format("%s%s%s", *description, **description && *word ? " " : "", word);
}

const char *bit_names(unsigned bits, const char *names) {
    const char *description = "";
    for (; bits; bits >>= 1U) {
        size_t length = strcspn(names, " ");
        ck_assert_msg(length, "a bit has no name");
        if (bits & 1U) say(&description, arena_copy(&test_arena, names, length));
        names += length + (names[length] == ' ');
    }
    return description;
}
