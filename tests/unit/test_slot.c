// What happens to an error in the last-error slot on the paths that lead on.
#include "sample.h"

static LastError last_error_at(const char *text) {
    Sample sample = sample_in_function(format("#define READ if (cudaGetLastError()) exit(1)\n%s%s",
                                              strchr(text, '$') ? "" : "$", text));
    const Site *site = sample_site(&sample, false);
    ck_assert_msg(site, "no site is marked in: %s", text);
    return site->last_error;
}

// "partly" is for an error that some callers read, and "late" for one that is read after a launch.
static const char *fate(const char *text) {
    LastError error = last_error_at(text);
    if (error.is_covered) return "read";
    if (error.is_read_by_some) return "partly";
    if (error.is_read_late) return "late";
    return error.is_read_at_times ? "read lost" : "lost";
}

static const char *promptness(const char *text) {
    return last_error_at(text).is_covered_at_once ? "at once" : "";
}

static const char *liveness(const char *text) {
    return last_error_at(text).has_live_read ? "live" : "";
}

ROWS(a_read_is_a_used_last_error, fate,
     {
         {"@k<<<1, 1>>>(); h(); READ;", "read"},
         {"@k<<<1, 1>>>(); return cudaPeekAtLastError();", "read"},
         {"@k<<<1, 1>>>(); cudaPeekAtLastError(); READ;", "read"},
         {"void done() { READ; }$@k<<<1, 1>>>(); done();", "read"},
         {"cudaError_t last() { return cudaGetLastError(); }$@k<<<1, 1>>>(); if (last()) h();",
          "read"},
         {"cudaError_t last() { return cudaGetLastError(); }$@k<<<1, 1>>>(); last();", "lost"},
         {"@k<<<1, 1>>>(); if (cudaDeviceSynchronize()) exit(1);", "lost"},
         {"@k<<<1, 1>>>(); cudaGetLastError(); READ;", "lost"},
         {"@k<<<1, 1>>>(); (void)cudaGetLastError(); READ;", "lost"},
         {"READ; @k<<<1, 1>>>();", "lost"},
         {"@k<<<1, 1>>>(); CHECK_LAST_ERROR();", "lost"},
     })

ROWS(every_path_counts, fate,
     {
         {"@k<<<1, 1>>>(); if (x) { READ; } else { READ; }", "read"},
         {"@k<<<1, 1>>>(); if (x) { READ; }", "read lost"},
         {"@k<<<1, 1>>>(); if (x) return; READ;", "read lost"},
         {"@k<<<1, 1>>>(); if (x) exit(1); READ;", "read"},
         {"@k<<<1, 1>>>(); if (x) exit(0); READ;", "read lost"},
         {"@k<<<1, 1>>>(); if (x) throw 1; READ;", "read lost"},
         {"@k<<<1, 1>>>(); if (x && cudaGetLastError()) h();", "read lost"},
         {"while (x) @k<<<1, 1>>>(); READ;", "read"},
         {"while (x) { READ; @k<<<1, 1>>>(); }", "read lost"},
         {"@k<<<1, 1>>>();\n#if A\nREAD;\n#endif", "lost"},
         {"#if A\n@k<<<1, 1>>>();\n#endif\n#if A\nREAD;\n#endif", "read"},
         {"each([&] { @k<<<1, 1>>>(); }); READ;", "read"},
         {"std::thread t([&] { @k<<<1, 1>>>(); }); READ;", "lost"},
     })

ROWS(the_callers_count, fate,
     {
         {"void g() { @k<<<1, 1>>>(); }$g(); READ;", "read"},
         {"void g() { @k<<<1, 1>>>(); } void h() { g(); }$h(); READ;", "read"},
         {"void g() { @k<<<1, 1>>>(); }$g(); READ; g();", "partly"},
         {"void g() { @k<<<1, 1>>>(); }$h(g); READ;", "partly"},
         {"void g() { @k<<<1, 1>>>(); }$READ;", "lost"},
         {"#define GO @k<<<1, 1>>>()$GO; READ;", "read"},
         {"auto g = [] { @k<<<1, 1>>>(); }; g(); READ;", "read"},
         {"#define RUN(...) __VA_ARGS__; READ$RUN(@k<<<1, 1>>>());", "read"},
         {"#define RUN(...) READ; __VA_ARGS__$RUN(@k<<<1, 1>>>());", "lost"},
     })

ROWS(a_call_is_covered_only_across_runtime_calls, fate,
     {
         {"@cudaSetDevice(0); n = 1; cudaFree(p); READ;", "read"},
         {"@cudaSetDevice(0); k<<<1, 1>>>(); READ;", "late"},
         {"@cudaSetDevice(0); h(); READ;", "lost"},
         {"@cudaSetDevice(0); cublasCreate(&h); READ;", "lost"},
         {"@cudaSetDevice(0); if (x) h(); READ;", "read lost"},
         {"void h() { @cudaSetDevice(0); }$h(); READ;", "read"},
         {"void h() { @cudaSetDevice(0); }$h(); other(); READ;", "lost"},
     })

ROWS(
    callers_count_in_any_file_and_at_any_distance, fate,
    {
        {"void g() { @k<<<1, 1>>>(); }\n//// b.cu\nvoid g();$g(); if (cudaGetLastError()) exit(1);",
         "read"},
        {"void g() { @k<<<1, 1>>>(); } void h() { g(); READ; }\n//// b.cu\nvoid g();$g();",
         "partly"},
        {"void g(int n) { if (n) g(n - 1); @k<<<1, 1>>>(); }$g(3); READ;", "read"},
        {"void a() { @k<<<1, 1>>>(); } void b() { a(); } void c() { b(); } void d() { c(); } "
         "void e() { d(); } void g() { e(); } void h() { g(); }$h(); READ;",
         "read"},
    })

ROWS(a_read_counts_if_the_default_build_has_it, fate,
     {
         {"@k<<<1, 1>>>();\n#ifndef A\nREAD;\n#endif", "read"},
         {"#define A 1$@k<<<1, 1>>>();\n#if A\nREAD;\n#endif", "read"},
         {"@k<<<1, 1>>>();\n#ifndef NDEBUG\nREAD;\n#endif", "lost"},
         {"@k<<<1, 1>>>(); assert(cudaGetLastError() == cudaSuccess);", "lost"},
     })

ROWS(objects_and_libraries_touch_the_slot, fate,
     {
         {"struct Guard { ~Guard() { READ; } };$Guard guard; @k<<<1, 1>>>();", "read"},
         {"struct Mark { Mark() { READ; } };$@k<<<1, 1>>>(); Mark mark;", "read"},
         {"@k<<<1, 1>>>(); thrust::sort(a, b); READ;", "lost"},
         {"@k<<<1, 1>>>(); (void)cub::DeviceReduce::Sum(a, b); READ;", "lost"},
     })

ROWS(a_strict_read_precedes_the_next_call_launch_or_return, promptness,
     {
         {"@k<<<1, 1>>>(); n = 1; READ;", "at once"},
         {"@k<<<1, 1>>>(); cudaFree(p); READ;", ""},
         {"@k<<<1, 1>>>(); k<<<1, 1>>>(); READ;", ""},
         {"void g() { @k<<<1, 1>>>(); }$g(); READ;", ""},
     })

ROWS(a_read_that_lets_the_program_live_counts_in_any_build, liveness,
     {
         {"@k<<<1, 1>>>(); if (x) { READ; }", ""},
         {"@k<<<1, 1>>>(); if (x) { if (cudaGetLastError()) puts(s); }", "live"},
         {"@k<<<1, 1>>>();\n#if A\nif (cudaGetLastError()) throw 1;\n#endif", "live"},
     })

START_TEST(the_settings_can_name_a_reader) {
    array_push(&test_arena, &sample_settings.readers, "CHECK_LAST_ERROR");
    ck_assert_str_eq(fate("@k<<<1, 1>>>(); CHECK_LAST_ERROR();"), "read");
    ck_assert_str_eq(fate("@k<<<1, 1>>>(); OTHER();"), "lost");
}
END_TEST

Suite *slot_suite(void) {
    return SUITE_OF(
        "slot", a_read_is_a_used_last_error, every_path_counts, the_callers_count,
        a_call_is_covered_only_across_runtime_calls, callers_count_in_any_file_and_at_any_distance,
        a_read_counts_if_the_default_build_has_it, objects_and_libraries_touch_the_slot,
        a_strict_read_precedes_the_next_call_launch_or_return,
        a_read_that_lets_the_program_live_counts_in_any_build, the_settings_can_name_a_reader);
}
