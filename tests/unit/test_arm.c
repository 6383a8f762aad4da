// Which #if arms can be compiled together.
#include "sample.h"

// How the arms of the first and the last token of the code stand to each other.
static const char *relation(const char *text) {
    const Tokens *code = &sample_of(text).unit->layout.code;
    const Arm *first = code->items[0].arm;
    const Arm *last = array_last(code)->arm;

    bool excludes = conditions_exclude(first->condition, last->condition);
    ck_assert(excludes == conditions_exclude(last->condition, first->condition));
    if (excludes) return "excludes";
    return arm_encloses(first, last) ? "encloses" : "";
}

static const char *builds(const char *text) {
    const Arm *arm = sample_of(text).unit->layout.code.items[0].arm;
    if (arm->skipped_by_rtc) return "not under NVRTC";
    return arm_is_optional(arm) ? "some" : "all";
}

ROWS(arms_exclude_each_other_by_their_tests, relation,
     {
         {"a\n#if A\nb\n#endif", "encloses"},
         {"#if A\na\n#endif\nb", ""},
         {"#if A\na\n#elif B\n#if C\nb\n#endif\n#endif", "excludes"},
         {"#ifdef A\na\n#endif\n#if !defined(A)\nb\n#endif", "excludes"},
         {"#if A\na\n#endif\n#ifndef A\nb\n#endif", "excludes"},
         {"#if A > 1\na\n#endif\n#if !(A > 1)\nb\n#endif", "excludes"},
         {"#ifdef A\na\n#endif\n#if defined A\nb\n#endif", ""},
         {"#ifdef A\na\n#endif\n#ifndef B\nb\n#endif", ""},
         {"#if A || B\na\n#endif\n#if !A || B\nb\n#endif", ""},
         {"#if (A) || (B)\na\n#endif\n#if !(A) || (B)\nb\n#endif", ""},
     })

ROWS(an_arm_knows_which_builds_take_it, builds,
     {
         {"a", "all"},
         {"#if 0\n#else\na\n#endif", "all"},
         {"#ifndef G\n#define G\na\n#endif", "all"},
         {"#if A\n#if 1\na\n#endif\n#endif", "some"},
         {"#if A\n#else\na\n#endif", "some"},
         {"#ifdef __CUDACC_RTC__\na\n#endif", "some"},
         {"#if !defined(__CUDACC_RTC__) || A\na\n#endif", "some"},
         {"#if A && !defined(__CUDACC_RTC__)\na\n#endif", "not under NVRTC"},
         {"#ifdef __CUDACC_RTC__\n#else\n#if A\na\n#endif\n#endif", "not under NVRTC"},
     })

Suite *arm_suite(void) {
    return SUITE_OF("arm", arms_exclude_each_other_by_their_tests,
                    an_arm_knows_which_builds_take_it);
}
