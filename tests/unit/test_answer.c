// Calls whose failure the program learns of from what they leave in their outputs.
#include "flow/answer.h"
#include "sample.h"

static const char *outputs(const char *text, bool is_allocation) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    Outputs found = outputs_of(at.code, call_at(at.code, at.token), is_allocation);
    if (found.is_tested) return "tested";
    if (found.is_returned) return "returned";
    return found.is_callers ? "caller's" : "";
}

static const char *pointer(const char *text) {
    return outputs(text, true);
}

static const char *output(const char *text) {
    return outputs(text, false);
}

static const char *result(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    return result_is_tested(at.code, call_at(at.code, at.token)) ? "tested" : "";
}

ROWS(a_null_test_is_of_the_pointer_as_allocated, pointer,
     {
         {"@g(&p, 1); if (!p) h();", "tested"},
         {"@g((void **)&s.p, 1); if (NULL == s.p) h();", "tested"},
         {"@g(reinterpret_cast<void **>(&v[i]), 1); return v[i] != nullptr;", "tested"},
         {"@g(out, 1); if (*out == 0) h();", "tested"},
         {"@g(&p, 1); if (p) h();", "tested"},
         {"@g(&p, 1); if (!q) h(p);", ""},
         {"@g(&p, 1); h(p); if (!p) h();", "tested"},
         {"@g(&p, 1); if (!p[0]) h();", ""},
         {"@g(&p, 1); if (p) { cudaFree(p); }", ""},
         {"@g(&p, 1); h(p); p = q; if (!p) h();", ""},
     })

ROWS(a_loop_or_a_caller_may_test_it, pointer,
     {
         {"while (!p) @g(&p, n /= 2);", "tested"},
         {"void *p; @g(&p, 1); return p;", "returned"},
         {"void h(void **out) { @g(out, 1); }$", "caller's"},
     })

ROWS(any_other_output_must_be_tested_next, output,
     {
         {"int n; @g(1, &n); if (n == 0) h();", "tested"},
         {"int n = 7; @g(&n); if (n == 7) h();", "tested"},
         {"int n = 7; @g(&n); if (n == 8) h();", ""},
         {"int n; @g(&n); h(n); if (!n) h();", ""},
         {"int n; @g(n); if (!n) h();", ""},
     })

ROWS(a_result_is_tested_at_once_or_from_its_variable, result,
     {
         {"if (!@g()) h();", "tested"},
         {"T *p = (T *)@g(); if (p == NULL) h();", "tested"},
         {"T *p = @g(); h(p);", ""},
         {"@g();", ""},
     })

Suite *answer_suite(void) {
    return SUITE_OF("answer", a_null_test_is_of_the_pointer_as_allocated,
                    a_loop_or_a_caller_may_test_it, any_other_output_must_be_tested_next,
                    a_result_is_tested_at_once_or_from_its_variable);
}
