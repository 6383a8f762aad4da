// The verdicts on code that is broken or unusual, which no fixture that compiles can hold.
#include "rules/registry.h"
#include "sample.h"

// Each finding's line and rule, and whether it is fixed.
static const char *findings(const char *text) {
    Sample sample = sample_of(text);
    AnalysisRequest request = sample_request(&sample);
    Analysis analysis = analyse(&test_arena, &request);
    const char *found = analysis.error ? analysis.error : "";
    array_each (finding, &analysis.findings)
        say(&found, format("%u:%s%s", source_line_of(&sample.source, finding->begin),
                           rule_name(finding->rule), finding->edits.count ? ":fixed" : ""));
    return found;
}

ROWS(what_could_hide_a_site_is_named, findings,
     {
         {"void f() {\nreturn cuCtxSetCurrent(0);\n#if A\nreturn cuCtxSetCurrent(0);",
          "1:not-analysed 3:not-analysed"},
         {"int f() { return cuCtxSetCurrent(0); }\n#endif", "2:not-analysed"},
         {"int f() { return cuCtxSetCurrent(0); }\n/* cuCtxSetCurrent(0);", "2:not-analysed"},
         {"int f() { return cuCtxSetCurrent(0); }\n}", "2:not-analysed"},
         {"void f() {\ng(cuCtxSetCurrent(0), ]);\n}", "2:not-analysed"},
         {"void f() {\nk<<<1, 1>>>;\n}", "2:not-analysed"},
     })

ROWS(what_could_hide_none_is_not, findings,
     {
         {"int f() { return cuCtxSetCurrent(0); }\n/* a", ""},
         {"int f() { return cuCtxSetCurrent(0); }\n#if A\nint a;", ""},
         {"int f() { return cuCtxSetCurrent(0); }\nvoid g() {", ""},
         {"int f() { g(]); return cuCtxSetCurrent(0); }", ""},
         {"#define END }\nint f() { return cuCtxSetCurrent(0); END", ""},
     })

ROWS(a_site_whose_end_is_in_doubt_is_left, findings,
     {
         {"void f() { k<<<1, 1>>>() THEN; }", "1:unchecked-launch"},
         {"void f() { UNKNOWN(k<<<1, 1>>>()); }", "1:unchecked-launch"},
         {"#define GO(k, arguments) k<<<1, 1>>> arguments;", "1:unchecked-launch:fixed"},
         {"#if A\n#define M(x) g(x)\n#else\n#define M(x) x\n#endif\nvoid f() { "
          "M(cuCtxSetCurrent(0)); }",
          "6:unchecked-call"},
     })

ROWS(prose_about_cufix_suppresses_nothing, findings,
     {
         {"void f() { cuCtxSetCurrent(0); } // cufix: wraps this", "1:unchecked-call:fixed"},
         {"void f() { cuCtxSetCurrent(0); } // not a cufix: ignore", "1:unchecked-call:fixed"},
         {"void f() { cuCtxSetCurrent(0); } // why // cufix: ignore", ""},
     })

ROWS(a_suppression_is_judged_in_a_file_without_cuda_too, findings,
     {
         {"int a; // cufix: ignore", "1:unused-suppression"},
     })

START_TEST(a_macro_that_nests_too_deep_is_named) {
    const char *brackets =
        memset(arena_alloc(&test_arena, NESTING_LIMIT + 2), '(', NESTING_LIMIT + 1);
    ck_assert_str_eq(findings(format("#define M %s cuCtxSetCurrent(0)\n", brackets)),
                     "1:not-analysed");
}
END_TEST

Suite *rules_suite(void) {
    return SUITE_OF("rules", what_could_hide_a_site_is_named, what_could_hide_none_is_not,
                    a_site_whose_end_is_in_doubt_is_left, prose_about_cufix_suppresses_nothing,
                    a_suppression_is_judged_in_a_file_without_cuda_too,
                    a_macro_that_nests_too_deep_is_named);
}
