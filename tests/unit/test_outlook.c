// What happens to an error in the last-error slot on the paths that lead on.
#include "rules/effect.h"
#include "sample.h"
#include "syntax/expression.h"

static Outlook outlook_at(const char *text) {
    Sample sample = sample_in_function(format("#define READ if (cudaGetLastError()) exit(1)\n%s%s",
                                              strchr(text, '$') ? "" : "$", text));
    Mention at = sample_token(&sample);
    return outlook_after(sample.scope, at.code, call_at(at.code, at.token).range);
}

// In these rows the marked call stands for the launch, or for the runtime call.
static const char *launch(const char *text) {
    Outlook outlook = outlook_at(text) & LAUNCH_ANY;
    return outlook_reads_launch(outlook)
               ? "read"
               : bit_names(outlook, "read returned partly lost leaves pending");
}

static const char *call(const char *text) {
    return bit_names((outlook_at(text) & CALL_ANY) / CALL_READ,
                     "read late lost pending pending-late");
}

ROWS(a_read_is_a_used_last_error, launch,
     {
         {"@k(); h(); READ;", "read"},
         {"@k(); return cudaPeekAtLastError();", "read"},
         {"@k(); cudaPeekAtLastError(); READ;", "read"},
         {"void done() { READ; }$@k(); done();", "read"},
         {"cudaError_t last() { return cudaGetLastError(); }$@k(); if (last()) h();", "read"},
         {"cudaError_t last() { return cudaGetLastError(); }$@k(); last();", "lost"},
         {"@k(); if (cudaDeviceSynchronize()) exit(1);", "lost"},
         {"@k(); cudaGetLastError(); READ;", "lost"},
         {"@k(); (void)cudaGetLastError(); READ;", "lost"},
         {"READ; @k();", "lost"},
         {"@k(); CHECK_LAST_ERROR();", "lost"},
     })

ROWS(every_path_counts, launch,
     {
         {"@k(); if (x) { READ; } else { READ; }", "read"},
         {"@k(); if (x) { READ; }", "read lost"},
         {"@k(); if (x) return; READ;", "read lost"},
         {"@k(); if (x) exit(1); READ;", "read"},
         {"@k(); if (x) exit(0); READ;", "read lost"},
         {"@k(); if (x) throw 1; READ;", "read lost"},
         {"@k(); if (x && cudaGetLastError()) h();", "read lost"},
         {"while (x) @k(); READ;", "read"},
         {"while (x) { READ; @k(); }", "read lost"},
         {"@k();\n#if A\nREAD;\n#endif", "read lost"},
         {"#if A\n@k();\n#endif\n#if A\nREAD;\n#endif", "read"},
         {"each([&] { @k(); }); READ;", "read"},
         {"std::thread t([&] { @k(); }); READ;", "lost"},
     })

ROWS(the_uses_in_this_file_count, launch,
     {
         {"void g() { @k(); }$g(); READ;", "read"},
         {"void g() { @k(); } void h() { g(); }$h(); READ;", "read"},
         {"void g() { @k(); }$g(); READ; g();", "partly"},
         {"void g() { @k(); }$h(g); READ;", "lost"},
         {"void g() { @k(); }$READ;", "lost"},
         {"#define GO @k()$GO; READ;", "read"},
         {"auto g = [] { @k(); }; g(); READ;", "read"},
         {"#define RUN(x) x; READ$RUN(@k());", "read"},
         {"#define RUN(x) READ; x$RUN(@k());", "lost"},
     })

ROWS(a_call_is_covered_only_across_runtime_calls, call,
     {
         {"@g(); n = 1; cudaFree(p); READ;", "read"},
         {"@g(); k<<<1, 1>>>(); READ;", "late"},
         {"@g(); h(); READ;", "lost"},
         {"@g(); cublasCreate(&h); READ;", "lost"},
         {"@g(); if (x) h(); READ;", "read lost"},
         {"void h() { @g(); }$h(); READ;", "lost"},
     })

START_TEST(the_settings_can_name_a_reader) {
    array_push(&test_arena, &sample_settings.readers, "CHECK_LAST_ERROR");
    ck_assert_str_eq(launch("@k(); CHECK_LAST_ERROR();"), "read");
    ck_assert_str_eq(launch("@k(); OTHER();"), "lost");
}
END_TEST

Suite *outlook_suite(void) {
    return SUITE_OF("outlook", a_read_is_a_used_last_error, every_path_counts,
                    the_uses_in_this_file_count, a_call_is_covered_only_across_runtime_calls,
                    the_settings_can_name_a_reader);
}
