// What a function does with a stored status.
#include "sample.h"

static const char *fate(const char *text) {
    Sample sample = sample_in_function(
        format("typedef CUresult T; T g();\n%s%s", strchr(text, '$') ? "" : "$", text));
    const Site *site = sample_site(&sample, false);
    return site ? bit_names(1U << site->use, "read unread dropped unchecked asserted") : "no site";
}

ROWS(a_status_that_no_path_reads_is_unread, fate,
     {
         {"T e = @g();", "unread"},
         {"T d, e = @g();", "unread"},
         {"T e = @g(); e = g(); h(e);", "unread"},
         {"T e; h(e); e = @g();", "unread"},
         {"T e = @g(); s.e; n::e;", "unread"},
         {"T e; { T e = @g(); } h(e);", "unread"},
         {"T e; if (x) { e = @g(); return; } h(e);", "unread"},
         {"T e = @g(); if (x) e = g(); else e = g(); h(e);", "unread"},
         {"T e = @g();\n#if A\nif (e) h();\n#endif", "unread"},
         {"T e = @g(); assert(e == 0); (void)e;", "asserted"},
     })

ROWS(one_path_to_a_read_is_enough, fate,
     {
         {"T e = @g(); if (x) e = g(); h(e);", "read"},
         {"T e = @g(); x && (e = g()); h(e);", "read"},
         {"T e = @g(); e = h(e);", "read"},
         {"T e; while (h(e)) e = @g();", "read"},
         {"T e; again: h(e); e = @g(); goto again;", "read"},
         {"T e = @g(); { T e = g(); } h(e);", "read"},
         {"T e = @g(); assert(!e); return e;", "read"},
         {"T e = @g(); (void)e;", "read"},
         {"T e = @g();\n#ifndef A\nh(e);\n#endif", "read"},
     })

ROWS(what_is_not_plainly_a_local_counts_as_read, fate,
     {
         {"T e;$e = @g();", "read"},
         {"static T e = @g();", "read"},
         {"[[maybe_unused]] T e = @g();", "read"},
         {"void h(T &e) { e = @g(); }$", "read"},
         {"T e; h(&e); e = @g();", "read"},
         {"T e; T &r = e; e = @g(); h(r);", "read"},
         {"T e; auto l = [&] { h(e); }; e = @g(); l();", "read"},
         {"T e; try { e = @g(); h(); e = g(); } catch (...) { h(e); }", "read"},
         {"#define TEST_IT if (e) h()$T e = @g(); TEST_IT;", "read"},
         {"T e = @g(); UNKNOWN_CHECK(\"step\");", "read"},
         {"#define M T e = @g();$", "read"},
     })

Suite *value_suite(void) {
    return SUITE_OF("value", a_status_that_no_path_reads_is_unread, one_path_to_a_read_is_enough,
                    what_is_not_plainly_a_local_counts_as_read);
}
