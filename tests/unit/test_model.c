// The names of rules and libraries stay in step with their enumerations.
#include "api/library.h"
#include "model/finding.h"
#include "suite.h"

START_TEST(every_rule_is_found_by_its_name) {
    for (int rule = 0; rule < RULE_COUNT; rule++)
        ck_assert_int_eq(rule_named(text_of(rule_name((Rule)rule))), rule);
    ck_assert_str_eq(rule_name(RULE_UNCHECKED_CALL), "unchecked-call");
    ck_assert_str_eq(rule_name(RULE_UNUSED_SUPPRESSION), "unused-suppression");
}
END_TEST

START_TEST(part_of_a_name_is_no_rule) {
    ck_assert_int_eq(rule_named(text_of("unchecked")), RULE_COUNT);
    ck_assert_int_eq(rule_named(text_of("")), RULE_COUNT);
}
END_TEST

START_TEST(every_library_has_a_name) {
    for (int library = LIBRARY_NONE + 1; library < LIBRARY_COUNT; library++)
        ck_assert_pstr_ne(library_name((Library)library), NULL);
    ck_assert_str_eq(library_name(LIBRARY_RUNTIME), "runtime");
    ck_assert_str_eq(library_name(LIBRARY_CUTLASS), "cutlass");
}
END_TEST

Suite *model_suite(void) {
    return SUITE_OF("model", every_rule_is_found_by_its_name, part_of_a_name_is_no_rule,
                    every_library_has_a_name);
}
