// An outcome on its way from a worker.
#include "run/outcome.h"
#include "suite.h"

static Outcome round_trip(const Outcome *outcome) {
    char *buffer = arena_alloc(&test_arena, 4096);
    FILE *stream = fmemopen(buffer, 4096, "w");
    ck_assert_ptr_nonnull(stream);
    outcome_pack(stream, outcome);
    ck_assert_int_eq(fclose(stream), 0);
    return outcome_unpack(&test_arena, buffer);
}

START_TEST(nothing_stays_nothing) {
    Analysis analysis = round_trip(&(Outcome){0}).analysis;
    ck_assert(!analysis.error && !analysis.flag_error && !analysis.needs_cxx_header);
    ck_assert_uint_eq(analysis.findings.count + analysis.edits.count, 0);
}
END_TEST

START_TEST(every_field_arrives) {
    Outcome sent = {
        UINT64_MAX - 1,
        {.error = "e", .explanation = "x", .flag_error = "f", .needs_cxx_header = true}};
    Finding finding = {RULE_unread_status, 3,       9,     "", "message", "advice", {0},
                       {"a.h", 7},         "CHECK", "why", {0}};
    array_push(&test_arena, &finding.edits, (Edit){3, "own"});
    array_push(&test_arena, &sent.analysis.findings, finding);
    array_push(&test_arena, &sent.analysis.edits, (Edit){4, "all"});
    array_push(&test_arena, &sent.analysis.includes, (Edit){5, "include"});
    array_push(&test_arena, &sent.analysis.header_macros, "MACRO");
    array_push(&test_arena, &sent.analysis.unread, (Unread){"path", "cause"});

    Outcome got = round_trip(&sent);
    const Analysis *analysis = &got.analysis;
    const Finding *first = &analysis->findings.items[0];
    ck_assert(got.hash == sent.hash && analysis->needs_cxx_header);
    ck_assert(first->rule == RULE_unread_status && first->begin == 3 && first->end == 9);
    ck_assert_str_eq(arena_printf(&test_arena, "%s %s [%s] %s %s %u%s %u%s %u%s %s",
                                  analysis->error, analysis->flag_error, first->subject,
                                  first->message, first->advice, first->edits.items[0].offset,
                                  first->edits.items[0].text, analysis->edits.items[0].offset,
                                  analysis->edits.items[0].text, analysis->includes.items[0].offset,
                                  analysis->includes.items[0].text,
                                  analysis->header_macros.items[0]),
                     "e f [] message advice 3own 4all 5include MACRO");
    ck_assert_str_eq(arena_printf(&test_arena, "%s:%u %s %s", first->cause.path, first->cause.line,
                                  first->check, first->left_because),
                     "a.h:7 CHECK why");
    ck_assert_str_eq(analysis->explanation, "x");
    ck_assert_str_eq(analysis->unread.items[0].path, "path");
    ck_assert_str_eq(analysis->unread.items[0].cause, "cause");
}
END_TEST

Suite *outcome_suite(void) {
    return SUITE_OF("outcome", nothing_stays_nothing, every_field_arrives);
}
