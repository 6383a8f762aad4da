// A unified diff from insertions.
#include "report/diff.h"
#include "suite.h"

static const char *patch_of(const char *name, const char *text, Edits edits) {
    char *buffer = arena_alloc(&test_arena, 4096);
    Patch patch = {.stream = fmemopen(buffer, 4096, "w")};
    ck_assert_ptr_nonnull(patch.stream);
    diff_print_edits(&test_arena, &patch, name, text_of(text), &edits);
    ck_assert_int_eq(fclose(patch.stream), 0);
    return buffer;
}

#define EDITS(...) ((Edits){(Edit[]){__VA_ARGS__}, COUNT_OF(((Edit[]){__VA_ARGS__})), 0})
#define HUNKS(text, ...) strstr(patch_of("a", text, EDITS(__VA_ARGS__)), "@@")

START_TEST(whole_new_lines_leave_their_neighbour_as_context) {
    ck_assert_str_eq(HUNKS("a\nb\n", {0, "i\n"}), "@@ -1,2 +1,3 @@\n+i\n a\n b\n");
    ck_assert_str_eq(HUNKS("a\r\nb\r\n", {1, "\r\nc"}), "@@ -1,2 +1,3 @@\n a\r\n+c\r\n b\r\n");
    ck_assert_str_eq(HUNKS("a\n", {2, "z\n"}), "@@ -1,1 +1,2 @@\n a\n+z\n");
    ck_assert_str_eq(HUNKS("", {0, "z\n"}), "@@ -0,0 +1,1 @@\n+z\n");
}
END_TEST

START_TEST(neighbouring_lines_make_one_block) {
    ck_assert_str_eq(HUNKS("a\nb\nc\n", {0, "("}, {3, ")"}),
                     "@@ -1,3 +1,3 @@\n-a\n-b\n+(a\n+b)\n c\n");
}
END_TEST

START_TEST(marks_a_missing_final_line_end) {
    ck_assert_str_eq(HUNKS("a", {1, ")"}), "@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n"
                                           "+a)\n\\ No newline at end of file\n");
    ck_assert_str_eq(HUNKS("a", {0, "i\n"}),
                     "@@ -1,1 +1,2 @@\n+i\n a\n\\ No newline at end of file\n");
}
END_TEST

START_TEST(hunks_part_beyond_six_lines_and_count_what_came_before) {
    const char *text = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    ck_assert_str_eq(HUNKS(text, {0, "i\n"}, {14, "x"}),
                     "@@ -1,3 +1,4 @@\n+i\n 1\n 2\n 3\n"
                     "@@ -5,5 +6,5 @@\n 5\n 6\n 7\n-8\n+x8\n 9\n");
    ck_assert_str_eq(HUNKS(text, {0, "i\n"}, {12, "x"}),
                     "@@ -1,9 +1,10 @@\n+i\n 1\n 2\n 3\n 4\n 5\n 6\n-7\n+x7\n 8\n 9\n");
}
END_TEST

START_TEST(quotes_names_as_git_does) {
    ck_assert_ptr_nonnull(strstr(patch_of("a b", "", EDITS({0, "x"})), "\n+++ b/a b\t\n"));
    ck_assert_ptr_nonnull(
        strstr(patch_of("\n\"\xE9", "", EDITS({0, "x"})), "\n+++ \"b/\\012\\042\\351\"\n"));
}
END_TEST

Suite *diff_suite(void) {
    return SUITE_OF("diff", whole_new_lines_leave_their_neighbour_as_context,
                    neighbouring_lines_make_one_block, marks_a_missing_final_line_end,
                    hunks_part_beyond_six_lines_and_count_what_came_before,
                    quotes_names_as_git_does);
}
