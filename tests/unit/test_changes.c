// Changed lines, from git's patch.
#include "input/changes.h"
#include "suite.h"

// "FIRST+COUNT " for each run.
static const char *runs_of(const char *patch, const char *path) {
    Changes changes = {0};
    changes_read_patch(&test_arena, patch, &changes);
    const ChangedLines *lines = changes_of(&changes, path);
    if (!lines) return "unknown";
    const char *runs = "";
    array_each (run, lines)
        runs = arena_printf(&test_arena, "%s%u+%u ", runs, run->first, run->count);
    return runs;
}

START_TEST(reads_added_lines_and_skips_removals) {
    ck_assert_str_eq(runs_of("diff --git a.cu a.cu\n--- a.cu\n+++ a.cu\n"
                             "@@ -1 +1 @@ int a = b + 7;\n-x\n+y\n"
                             "@@ -4,2 +3,0 @@\n-x\n-x\n"
                             "@@ -9,0 +8,2 @@\n+y\n+y",
                             "a.cu"),
                     "1+1 8+2 ");
}
END_TEST

START_TEST(an_added_line_is_no_header) {
    const char *patch = "diff --git a.cu a.cu\n--- a.cu\n+++ a.cu\n"
                        "@@ -0,0 +1 @@\n+++ b.cu\n@@ -5,0 +7 @@\n+y\n";
    ck_assert_str_eq(runs_of(patch, "a.cu"), "1+1 7+1 ");
    ck_assert_str_eq(runs_of(patch, "b.cu"), "unknown");
}
END_TEST

START_TEST(reads_quoted_names) {
    ck_assert_str_eq(runs_of("diff --git x x\n+++ a b.cu\t\n@@ -1 +2 @@\n", "a b.cu"), "2+1 ");
    ck_assert_str_eq(runs_of("diff --git x x\n+++ \"\\303\\251\\n\\\"\\\\.cu\"\n@@ -1 +2 @@\n",
                             "\xC3\xA9\n\"\\.cu"),
                     "2+1 ");
}
END_TEST

Suite *changes_suite(void) {
    return SUITE_OF("changes", reads_added_lines_and_skips_removals, an_added_line_is_no_header,
                    reads_quoted_names);
}
