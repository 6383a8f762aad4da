// Showing bytes that may be anything.
#include "base/array.h"
#include "report/characters.h"
#include "suite.h"

#define REPLACED "\xEF\xBF\xBD"

static const char *printed(const char *text) {
    char *buffer = arena_alloc(&test_arena, 256);
    FILE *stream = fmemopen(buffer, 256, "w");
    ck_assert_ptr_nonnull(stream);
    characters_print(stream, text_of(text));
    ck_assert_int_eq(fclose(stream), 0);
    return buffer;
}

START_TEST(ill_formed_bytes_count_and_are_replaced_one_by_one) {
    const struct {
        const char *text, *utf8;
        size_t count;
    } rows[] = {
        {"a\xC3\xA9\xE4\xB8\xAD\xF0\x9F\x98\x80", "a\xC3\xA9\xE4\xB8\xAD\xF0\x9F\x98\x80", 4},
        {"\xE9!", REPLACED "!", 2},                                   // Latin-1
        {"\xE4\xB8", REPLACED REPLACED, 2},                           // cut short
        {"\xC0\xAF", REPLACED REPLACED, 2},                           // overlong
        {"\xED\xA0\x80", REPLACED REPLACED REPLACED, 3},              // a surrogate
        {"\xF4\x90\x80\x80", REPLACED REPLACED REPLACED REPLACED, 4}, // past U+10FFFF
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ck_assert_uint_eq(characters_count(text_of(rows[i].text)), rows[i].count);
        ck_assert_str_eq(characters_as_utf8(&test_arena, text_of(rows[i].text)), rows[i].utf8);
    }
}
END_TEST

START_TEST(controls_are_shown_and_not_sent) {
    ck_assert_str_eq(printed("\x1b[2J\r\n\tx\xC3\xA9"), "\\x1b[2J\\x0d\\x0a    x\xC3\xA9");
    ck_assert_str_eq(printed("\xC2\x9B"), "\\xc2\\x9b");
    const char right_to_left[] = {'\xE2', '\x80', '\xAE', '\0'};
    ck_assert_str_eq(printed(right_to_left), "\\xe2\\x80\\xae");
    ck_assert_uint_eq(characters_print(NULL, text_of("\t\x1b\xC3\xA9")), 9);
}
END_TEST

START_TEST(aligning_finds_the_start_of_a_character) {
    Text text = text_of("a\xE4\xB8\xAD\x80");
    const size_t starts[] = {0, 1, 1, 1, 4};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        ck_assert_uint_eq(characters_align(text, i), starts[i]);
}
END_TEST

Suite *characters_suite(void) {
    return SUITE_OF("characters", ill_formed_bytes_count_and_are_replaced_one_by_one,
                    controls_are_shown_and_not_sent, aligning_finds_the_start_of_a_character);
}
