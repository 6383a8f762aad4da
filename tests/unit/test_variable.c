// What a function does with a stored status, or with an allocated pointer.
#include "rules/allocation.h"
#include "rules/variable.h"
#include "sample.h"
#include "syntax/expression.h"

// Of the assignment of a call to the marked name.
static const char *fate(const char *text) {
    Sample sample = sample_in_function(text);
    Mention at = sample_token(&sample);
    int end = call_at(at.code, at.token + 2).range.end;
    return bit_names(variable_fate(sample.scope, at.code, at.token, end),
                     "read - - asserted unread");
}

static const char *pointer(const char *text) {
    Sample sample = sample_in_function(text);
    Mention at = sample_token(&sample);
    return allocation_is_tested(sample.scope, at.code, at.token + 1) ? "tested" : "";
}

ROWS(a_status_that_no_path_reads_is_unread, fate,
     {
         {"T @e = g();", "unread"},
         {"T d, @e = g();", "unread"},
         {"T @e = g(); e = g(); h(e);", "unread"},
         {"T e; h(e); @e = g();", "unread"},
         {"T @e = g(); s.e; n::e;", "unread"},
         {"T e; { T @e = g(); } h(e);", "unread"},
         {"T e; if (x) { @e = g(); return; } h(e);", "unread"},
         {"T @e = g(); if (x) e = g(); else e = g(); h(e);", "unread"},
         {"T @e = g(); assert(e == 0); (void)e;", "asserted"},
     })

ROWS(one_path_to_a_read_is_enough, fate,
     {
         {"T @e = g(); if (x) e = g(); h(e);", "read"},
         {"T @e = g(); x && (e = g()); h(e);", "read"},
         {"T @e = g(); e = h(e);", "read"},
         {"T e; while (h(e)) @e = g();", "read"},
         {"T e; again: h(e); @e = g(); goto again;", "read"},
         {"T @e = g(); { T e = g(); } h(e);", "read"},
         {"T @e = g(); assert(!e); return e;", "read"},
         {"T @e = g(); (void)e;", "read"},
         {"T @e = g();\n#if A\nh(e);\n#endif", "read"},
     })

ROWS(what_is_not_plainly_a_local_counts_as_read, fate,
     {
         {"T e;$@e = g();", "read"},
         {"static T @e = g();", "read"},
         {"[[maybe_unused]] T @e = g();", "read"},
         {"void h(T &e) { @e = g(); }$", "read"},
         {"T e; h(&e); @e = g();", "read"},
         {"T e; T &r = e; @e = g(); h(r);", "read"},
         {"T e; auto l = [&] { h(e); }; @e = g(); l();", "read"},
         {"T e; try { @e = g(); h(); e = g(); } catch (...) { h(e); }", "read"},
         {"#define TEST_IT if (e) h()$T @e = g(); TEST_IT;", "read"},
         {"T @e = g(); UNKNOWN_CHECK(\"step\");", "read"},
         {"#define M T @e = g();$", "read"},
     })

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

Suite *variable_suite(void) {
    return SUITE_OF("variable", a_status_that_no_path_reads_is_unread, one_path_to_a_read_is_enough,
                    what_is_not_plainly_a_local_counts_as_read,
                    a_null_test_is_of_the_pointer_as_allocated);
}
