// Lines and kinds of source files.
#include "model/source.h"
#include "suite.h"

static Source source_of(const char *text) {
    return source_make(&test_arena, "/a.cu", text_of(text));
}

START_TEST(each_kind_of_line_end_ends_a_line) {
    Source source = source_of("a\nb\r\nc\rd");
    const uint32_t lines[] = {1, 1, 2, 2, 2, 3, 3, 4, 4};
    for (size_t offset = 0; offset < COUNT_OF(lines); offset++)
        ck_assert_uint_eq(source_line_of(&source, offset), lines[offset]);
    for (uint32_t line = 1; line <= 4; line++)
        ck_assert(text_equal(source_line_text(&source, line), (Text){&"abcd"[line - 1], 1}));
}
END_TEST

START_TEST(the_byte_order_mark_is_no_part_of_the_first_line) {
    Source source = source_of("\xEF\xBB\xBFint x;\n");
    ck_assert_uint_eq(source_line_of(&source, 0), 1);
    assert_text(source_line_text(&source, 1), "int x;");
}
END_TEST

START_TEST(an_empty_file_has_one_empty_line) {
    Source source = source_of("");
    ck_assert_uint_eq(source_line_of(&source, 0), 1);
    assert_text(source_line_text(&source, 1), "");
    ck_assert_str_eq(source_line_end(&source, 0), "\n");
}
END_TEST

START_TEST(the_line_end_is_that_of_the_line_or_the_one_before) {
    Source source = source_of("a\nb\rc\r\nd");
    ck_assert_str_eq(source_line_end(&source, 0), "\n");
    ck_assert_str_eq(source_line_end(&source, 2), "\r");
    ck_assert_str_eq(source_line_end(&source, 4), "\r\n");
    ck_assert_str_eq(source_line_end(&source, 7), "\r\n");
}
END_TEST

START_TEST(a_line_end_converted_twice_is_one) {
    Source source = source_of("a\r\r\nb");
    ck_assert_uint_eq(source_line_of(&source, 4), 2);
    ck_assert(text_is(source_line_text(&source, 1), "a"));
}
END_TEST

START_TEST(the_suffix_gives_the_kind_in_either_case) {
    ck_assert_int_eq(source_kind("/a/b.c"), SOURCE_C);
    ck_assert_int_eq(source_kind("/a/b.h"), SOURCE_C_HEADER);
    ck_assert_int_eq(source_kind("/a/b.CU"), SOURCE_CXX);
    ck_assert_int_eq(source_kind("/a/b.cuh"), SOURCE_CXX_HEADER);
    ck_assert_int_eq(source_kind("/a/b.cu.orig"), SOURCE_OTHER);
    ck_assert_int_eq(source_kind("/a.cu/b"), SOURCE_OTHER);
}
END_TEST

Suite *source_suite(void) {
    return SUITE_OF("source", each_kind_of_line_end_ends_a_line,
                    the_byte_order_mark_is_no_part_of_the_first_line,
                    an_empty_file_has_one_empty_line, a_line_end_converted_twice_is_one,
                    the_line_end_is_that_of_the_line_or_the_one_before,
                    the_suffix_gives_the_kind_in_either_case);
}
