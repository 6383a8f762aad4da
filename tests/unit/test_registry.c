// The names of the rules stay in step with their enumeration.
#include "rules/registry.h"
#include "suite.h"

START_TEST(every_rule_is_found_by_its_name) {
    for (int rule = 0; rule < RULE_COUNT; rule++)
        ck_assert_int_eq(rule_named(text_of(rule_name((Rule)rule))), rule);
    ck_assert_str_eq(rule_name(RULE_unchecked_call), "unchecked-call");
    ck_assert_str_eq(rule_name(RULE_unused_suppression), "unused-suppression");
}
END_TEST

START_TEST(part_of_a_name_is_no_rule) {
    ck_assert_int_eq(rule_named(text_of("unchecked")), RULE_COUNT);
    ck_assert_int_eq(rule_named(text_of("")), RULE_COUNT);
}
END_TEST

Suite *registry_suite(void) {
    return SUITE_OF("registry", every_rule_is_found_by_its_name, part_of_a_name_is_no_rule);
}
