// One expansion for the default build, then one for each other definition that matters.
#include "sample.h"

#define EITHER(condition, name, first, second) \
    "#if " condition "\n#define " name " " first "\n#else\n#define " name " " second "\n#endif\n"

// The statements of `void f() { ... }` in each expansion.
static const char *variants(const char *text) {
    Sample sample = sample_in_function(text);
    const char *found = "";
    for (Variants each = sample_variants(&sample); variants_next(&each);) {
        const Code *code = each.current.code;
        Range body = code->bodies.items[1]->range;
        say(&found, *found ? "|" : "");
        say(&found, spell(code->tokens, (Range){body.begin + 1, body.end - 1}));
        say(&found, each.current.is_hidden ? "hidden" : "");
    }
    return found;
}

ROWS(the_default_build_comes_first, variants,
     {
         {"#define M cuInit$@M;", "cuInit ;"},
         {EITHER("A", "M", "cuInit", "cudaFree") "$@M;", "cudaFree ; | cuInit ;"},
         {EITHER("!A", "M", "cuInit", "cudaFree") "$@M;", "cuInit ; | cudaFree ;"},
         {"#define A 2\n" EITHER("A > 1", "M", "cuInit", "cudaFree") "$@M;",
          "cuInit ; | cudaFree ;"},
         {"#if A\n#define cudaFree free\n#endif$@cudaFree;", "cudaFree ; | free ;"},
         {"#define M cuInit\n#ifndef A\n#undef M\n#define M cudaFree\n#endif$@M;",
          "cudaFree ; | cuInit ; hidden"},
     })

ROWS(choices_agree_within_a_variant, variants,
     {
         {EITHER("A", "M", "cuInit", "cudaFree") "$@M; M;",
          "cudaFree ; cudaFree ; | cuInit ; cuInit ;"},
         {EITHER("A", "M", "cuInit", "cudaFree")
              EITHER("A", "N", "cuMemFree", "cudaMalloc") "$@M; N;",
          "cudaFree ; cudaMalloc ; | cuInit ; cuMemFree ;"},
         {EITHER("A", "M", "cuInit", "cudaFree")
              EITHER("B", "N", "cuMemFree", "cudaMalloc") "$@M; N;",
          "cudaFree ; cudaMalloc ; | cuInit ; cudaMalloc ; | cudaFree ; cuMemFree ;"},
     })

ROWS(only_a_choice_that_can_change_a_verdict_gets_one, variants,
     {
         {EITHER("A", "BLOCK", "128", "256") "$@cuInit(BLOCK);", "cuInit ( 256 ) ;"},
         {EITHER("A", "M", "cuInit", "cuInit") "$@M;", "cuInit ;"},
         {EITHER("A", "M", "hipFree", "cudaFree") "$@M;", "cudaFree ;"},
         {EITHER("A", "FAIL()", "return", "g()") "$@cuInit(0); FAIL();",
          "cuInit ( 0 ) ; g ( ) ; | cuInit ( 0 ) ; return ;"},
     })

// Steps through all the variants of a macro with so many definitions.
static Variants exhausted(int definitions) {
    const char *text = "#if A\n#define M cuInit(0)\n";
    for (int i = 1; i < definitions; i++)
        text = format("%s#elif A%d\n#define M cuInit(%d)\n", text, i, i);

    Sample sample = sample_in_function(format("%s#endif$@M;", text));
    Variants each = sample_variants(&sample);
    while (variants_next(&each)) ck_assert_pstr_eq(each.current.code->error, NULL);
    return each;
}

START_TEST(variants_past_the_limit_are_a_flaw) {
    Variants all = exhausted(VARIANT_LIMIT);
    ck_assert(all.count == VARIANT_LIMIT && !all.flaw.cause);

    Variants some = exhausted(VARIANT_LIMIT + 1);
    ck_assert(some.count == VARIANT_LIMIT && some.flaw.cause);
}
END_TEST

Suite *variant_suite(void) {
    return SUITE_OF("variant", the_default_build_comes_first, choices_agree_within_a_variant,
                    only_a_choice_that_can_change_a_verdict_gets_one,
                    variants_past_the_limit_are_a_flaw);
}
