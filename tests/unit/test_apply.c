// Edits become text.
#include "fix/apply.h"
#include "suite.h"

static Text apply(Text text, const Edit *list, size_t count) {
    Edits edits = {0};
    for (size_t i = 0; i < count; i++) array_push(&test_arena, &edits, list[i]);
    return edits_apply(&test_arena, text, &edits);
}

START_TEST(offsets_refer_to_the_old_text) {
    const Edit edits[] = {{0, "A("}, {3, ")"}, {5, "B("}, {8, ")"}};
    assert_text(apply(text_of("f(); g();"), edits, COUNT_OF(edits)), "A(f()); B(g());");
}
END_TEST

START_TEST(edits_at_one_offset_keep_their_order) {
    const Edit edits[] = {{1, "1"}, {1, "2"}, {2, "3"}, {2, "4"}};
    assert_text(apply(text_of("ab"), edits, COUNT_OF(edits)), "a12b34");
}
END_TEST

START_TEST(every_old_byte_is_kept_and_a_nul_follows) {
    const Edit edits[] = {{2, "+"}};
    Text result = apply((Text){"\xFF\0\r\nbeyond", 4}, edits, COUNT_OF(edits));
    ck_assert_uint_eq(result.length, 5);
    ck_assert_mem_eq(result.bytes, "\xFF\0+\r\n", 6);
}
END_TEST

START_TEST(no_edits_give_the_same_text) {
    assert_text(apply(text_of("f();"), NULL, 0), "f();");
    assert_text(apply(text_of(""), NULL, 0), "");
}
END_TEST

Suite *apply_suite(void) {
    return SUITE_OF("apply", offsets_refer_to_the_old_text, edits_at_one_offset_keep_their_order,
                    every_old_byte_is_kept_and_a_nul_follows, no_edits_give_the_same_text);
}
