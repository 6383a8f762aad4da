// Comparing and searching runs of bytes.
#include "suite.h"

START_TEST(comparisons_stop_at_the_length) {
    Text text = text_slice(text_of("(cudaFree)"), 1, 9);
    ck_assert(text_is(text, "cudaFree"));
    ck_assert(!text_is(text, "cudaFre"));
    ck_assert(text_starts_with(text, "cuda"));
    ck_assert(!text_starts_with(text, "cudaFree)"));
    ck_assert(text_ends_with(text, "Free"));
    ck_assert(!text_ends_with(text, "(cudaFree"));
    ck_assert(text_contains(text, "aF"));
    ck_assert(!text_contains(text, "e)"));
}
END_TEST

START_TEST(a_zeroed_text_is_empty) {
    Text none = {0};
    ck_assert(text_is(none, ""));
    ck_assert(!text_starts_with(none, "a"));
    ck_assert(!text_contains(none, "a"));
    ck_assert(!text_among(none, "a b"));
}
END_TEST

START_TEST(a_search_passes_nuls) {
    ck_assert(text_contains((Text){"a\0<<<", 5}, "<<<"));
}
END_TEST

START_TEST(only_whole_words_are_among_a_list) {
    const char *words = "if ifdef elif while";
    ck_assert(text_among(text_of("if"), words));
    ck_assert(text_among(text_of("ifdef"), words));
    ck_assert(text_among(text_of("while"), words));
    ck_assert(!text_among(text_of("def"), words));
    ck_assert(!text_among(text_of("whil"), words));
    ck_assert(!text_among(text_of("if ifdef"), words));
    ck_assert(!text_among((Text){"\0", 1}, words));
}
END_TEST

START_TEST(knows_the_spelling_of_macros) {
    ck_assert(text_is_capitals(text_of("CUDA_CHECK2")));
    ck_assert(!text_is_capitals(text_of("cudaCheck")));
    ck_assert(!text_is_capitals(text_of("T")));
}
END_TEST

START_TEST(classifies_bytes) {
    for (const char *byte = "azAZ09_$\xC3"; *byte; byte++) ck_assert(is_name_byte(*byte));
    for (const char *byte = "`{@[/: "; *byte; byte++) ck_assert(!is_name_byte(*byte));
    for (const char *byte = " \t\n\v\f\r"; *byte; byte++) ck_assert(is_space_byte(*byte));
    for (const char *byte = "\b\x0E\xA0"; *byte; byte++) ck_assert(!is_space_byte(*byte));
}
END_TEST

// Reports carry hashes from one version to the next, so the function must not change.
START_TEST(the_hash_is_fnv_1a) {
    ck_assert_uint_eq(text_hash(text_of("a")), 0xaf63dc4c8601ec8cU);
    ck_assert_uint_eq(text_hash(text_of("foobar")), 0x85944171f73967e8U);
}
END_TEST

Suite *text_suite(void) {
    return SUITE_OF("text", comparisons_stop_at_the_length, a_zeroed_text_is_empty,
                    a_search_passes_nuls, only_whole_words_are_among_a_list,
                    knows_the_spelling_of_macros, classifies_bytes, the_hash_is_fnv_1a);
}
