// What `fix` may do about an unread error, from plain sites.
#include "rows.h"
#include "rules/verdict.h"

typedef struct {
    Site site;
    Form form;
    const char *advice; // a part of it, or NULL if there is none
} Case;

// In the order of precedence.
static const Case CASES[] = {
    {{.role = ROLE_PROBE}, FORM_NONE, "is an answer"},
    {{.role = ROLE_ALLOCATE, .is_output_tested = true}, FORM_NONE, "tests the pointer"},
    {{.obstacle = OBSTACLE_DIRECTIVE}, FORM_NONE, "A directive"},
    {{.use = STATUS_UNCHECKED}, FORM_NONE, "does nothing"},
    {{.doubt = "who knows"}, FORM_NONE, "who knows"},
    {{.obstacle = OBSTACLE_HOLE}, FORM_NONE, "A generator"},
    {{.obstacle = OBSTACLE_UNCLEAR_EXTENT}, FORM_NONE, "starts or ends"},
    {{.obstacle = OBSTACLE_NO_FUNCTION}, FORM_NONE, "in no function"},
    {{.obstacle = OBSTACLE_ARGUMENT_NAMES}, FORM_NONE, "arguments decide"},
    {{.obstacle = OBSTACLE_MACRO_ADDS}, FORM_NONE, "A macro adds"},
    {{.obstacle = OBSTACLE_OUTSIDE_MACRO}, FORM_NONE, "`readers`"},
    {{.surroundings = IN_CONSTANT}, FORM_NONE, "compile time"},
    {{.is_output_tested = true}, FORM_WARN, "leaves behind"},
    {{.last_error.is_read_by_some = true}, FORM_WARN, "a caller"},
    {{.last_error.is_read_late = true}, FORM_WARN, "later check"},
    {{.last_error.has_live_read = true}, FORM_WARN, "later check"},
    {{.role = ROLE_HINT}, FORM_WARN, "without the hint"},
    {{.surroundings = IN_FAILURE}, FORM_WARN, "handling a failure"},
    {{.surroundings = IN_DESTRUCTOR}, FORM_CLEANUP, "destructor"},
    {{.role = ROLE_RELEASE}, FORM_CLEANUP, NULL},
    {{.role = ROLE_ALLOCATE}, FORM_FATAL, NULL},
    {{.last_error.is_read_at_times = true}, FORM_FATAL, NULL},
    {{.surroundings = IN_NO_THROW | IN_DEVICE_CODE}, FORM_FATAL, NULL},
};

START_TEST(each_fact_has_its_form_and_advice) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Verdict verdict = verdict_for(&CASES[i].site, "message");
        ck_assert_str_eq(verdict.message, "message");
        ck_assert_msg(verdict.form == CASES[i].form, "case %zu has form %d", i, verdict.form);

        const char *part = CASES[i].advice;
        bool says_it = part ? verdict.advice && strstr(verdict.advice, part) : !verdict.advice;
        ck_assert_msg(says_it, "case %zu has other advice", i);
    }
}
END_TEST

// The facts of both. Where a field can hold only one, it is the first's.
static Site combined(Site site, const Site *other) {
    if (!site.role) site.role = other->role;
    if (!site.obstacle) site.obstacle = other->obstacle;
    if (!site.use) site.use = other->use;
    if (!site.doubt) site.doubt = other->doubt;

    site.surroundings |= other->surroundings;
    site.is_output_tested |= other->is_output_tested;
    site.last_error.is_read_by_some |= other->last_error.is_read_by_some;
    site.last_error.is_read_late |= other->last_error.is_read_late;
    site.last_error.has_live_read |= other->last_error.has_live_read;
    return site;
}

START_TEST(no_second_fact_makes_a_fix_bolder) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        for (size_t j = i + 1; j < COUNT_OF(CASES); j++) {
            Site site = combined(CASES[i].site, &CASES[j].site);
            ck_assert_msg(verdict_for(&site, "").form <= CASES[i].form, "cases %zu and %zu", i, j);
        }
}
END_TEST

static const char *message(const RuleDefinition *rule, Site site, Settings settings) {
    site.subject = "g";
    return rule->judge(&test_arena, &site, &settings).message;
}

START_TEST(a_later_read_covers_a_call_unless_calls_are_strict) {
    Site call = {.kind = SITE_CALL, .use = STATUS_DROPPED, .last_error.is_covered = true};
    const RuleDefinition *rule = &rule_unchecked_call;
    ck_assert_pstr_eq(message(rule, call, (Settings){.strict_launches = true}), NULL);
    ck_assert_pstr_eq(message(rule, call, (Settings){.strict_calls = true}),
                      "the status of g is dropped");

    call.role = ROLE_QUERY;
    ck_assert_pstr_eq(message(rule, call, (Settings){.strict_calls = true}), NULL);
}
END_TEST

START_TEST(a_strict_launch_must_be_read_at_once) {
    Site launch = {.kind = SITE_LAUNCH, .last_error.is_covered = true};
    const RuleDefinition *rule = &rule_unchecked_launch;
    ck_assert_pstr_eq(message(rule, launch, (Settings){.strict_calls = true}), NULL);
    ck_assert_pstr_eq(message(rule, launch, (Settings){.strict_launches = true}),
                      "the error of the launch of g is not read at once");

    launch.last_error.is_covered_at_once = true;
    ck_assert_pstr_eq(message(rule, launch, (Settings){.strict_launches = true}), NULL);
}
END_TEST

Suite *verdict_suite(void) {
    return SUITE_OF("verdict", each_fact_has_its_form_and_advice, no_second_fact_makes_a_fix_bolder,
                    a_later_read_covers_a_call_unless_calls_are_strict,
                    a_strict_launch_must_be_read_at_once);
}
