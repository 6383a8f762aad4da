// Which macro is written at a site, and how.
#include "sample.h"

// The statements of the function, after the fix.
static const char *fixed_text(Sample sample) {
    const char *text = sample_fixed(&sample);
    const char *start = strstr(text, "{\n");
    const char *end = strrchr(text, '\n');
    return start && end - start >= 4 ? format("%.*s", (int)(end - start - 4), start + 2) : text;
}

static const char *in_cuda(const char *text) {
    return fixed_text(sample_in_function(text));
}

static const char *in_c(const char *text) {
    return in_cuda(format("//// a.c\ncudaError_t own();$%s", text));
}

static const char *throwing(const char *text) {
    sample_settings = (Settings){.on_error = ON_ERROR_THROW, .exit_on_cleanup_error = true};
    return in_cuda(text);
}

static const char *warning(const char *text) {
    sample_settings.on_error = ON_ERROR_WARN;
    return in_cuda(text);
}

static const char *checked_after(const char *text) {
    sample_settings.macros.after_launch = "CHECK(cudaGetLastError())";
    return in_cuda(format("#define CHECK(x) check(x)$%s", text));
}

static const char *with_own(const char *text) {
    sample_settings.macros =
        (ProjectMacros){.call[LIBRARY_RUNTIME] = "CHECK", .cleanup = "TIDY", .launch = "GO"};
    return in_cuda(format("#define CHECK(x) if (x) exit(1)\n#define TIDY(x) log(x)\n#define GO(x) "
                          "do { x; log(cudaGetLastError()); } while (0)$%s",
                          text));
}

ROWS(the_form_follows_the_verdict, in_cuda,
     {
         {"cuCtxSetCurrent(0); cudaFree(p); cudaFree(0);",
          "CUFIX_CHECK(cuCtxSetCurrent(0)); CUFIX_WARN(cudaFree(p)); CUFIX_CHECK(cudaFree(0));"},
         {"n::k<A, B><<<1, 1>>> (a) /**/;", "CUFIX_LAUNCH(n::k<A, B><<<1, 1>>> (a)) /**/;"},
         {"if (cuCtxSetCurrent(0)) k<<<1, 1>>>();",
          "if (cuCtxSetCurrent(0)) CUFIX_LAUNCH_WARN(k<<<1, 1>>>());"},
         {"if (x) {} else::cuCtxSetCurrent(0);",
          "if (x) {} else CUFIX_CHECK(::cuCtxSetCurrent(0));"},
         {"#define EACH for (;;)$EACH ::cuCtxSetCurrent(0); EACH ::k<<<1, 1>>>();",
          "EACH CUFIX_CHECK(::cuCtxSetCurrent(0)); EACH CUFIX_LAUNCH(::k<<<1, 1>>>());"},
         {"cudaGetDeviceCount(&n);", "cudaGetDeviceCount(&n);"},
     })

ROWS(c_names_the_library_that_no_prefix_tells, in_c,
     {
         {"cuCtxSetCurrent(0);", "CUFIX_CHECK(cuCtxSetCurrent(0));"},
         {"own();", "CUFIX_CHECK_IN(runtime, own());"},
         {"(cuMemFree)(p);", "CUFIX_WARN_IN(driver, (cuMemFree)(p));"},
     })

ROWS(nothing_throws_where_it_must_not, throwing,
     {
         {"cuCtxSetCurrent(0); k<<<1, 1>>>();",
          "CUFIX_THROW(cuCtxSetCurrent(0)); CUFIX_LAUNCH_THROW(k<<<1, 1>>>());"},
         {"cudaFree(p);", "CUFIX_CHECK(cudaFree(p));"},
         {"g([]() noexcept { cuCtxSetCurrent(0); });",
          "g([]() noexcept { CUFIX_CHECK(cuCtxSetCurrent(0)); });"},
         {"#pragma omp parallel\n{ cuCtxSetCurrent(0); }",
          "#pragma omp parallel\n{ CUFIX_CHECK(cuCtxSetCurrent(0)); }"},
         {"//// a.h\n$cuCtxSetCurrent(0);", "CUFIX_CHECK(cuCtxSetCurrent(0));"},
         {"//// a.h\ntemplate <class T>$cuCtxSetCurrent(0);", "CUFIX_THROW(cuCtxSetCurrent(0));"},
     })

ROWS(everything_can_warn, warning,
     {
         {"cuCtxSetCurrent(0); k<<<1, 1>>>();",
          "CUFIX_WARN(cuCtxSetCurrent(0)); CUFIX_LAUNCH_WARN(k<<<1, 1>>>());"},
     })

ROWS(a_check_after_a_launch_stays_with_it, checked_after,
     {
         {"\tk<<<1, 1>>>(); // why", "\tk<<<1, 1>>>(); // why\n\tCHECK(cudaGetLastError());"},
         {"k<<<1, 1>>>(); g();", "k<<<1, 1>>>(); CHECK(cudaGetLastError()); g();"},
         {"if (x) k<<<1, 1>>>();", "if (x) { k<<<1, 1>>>(); CHECK(cudaGetLastError()); }"},
         {"k<<<1, 1>>>(), g();", "CUFIX_LAUNCH(k<<<1, 1>>>()), g();"},
     })

ROWS(a_macro_of_the_project_gets_the_brackets_it_needs, with_own,
     {
         {"cudaSetDevice(0); cuCtxSetCurrent(0); cudaFree(p);",
          "CHECK(cudaSetDevice(0)); CUFIX_CHECK(cuCtxSetCurrent(0)); TIDY(cudaFree(p));"},
         {"if (x) cudaSetDevice(0); else g();", "if (x) { CHECK(cudaSetDevice(0)); } else g();"},
         {"cudaSetDevice(0), cudaFree(p);", "CUFIX_CHECK(cudaSetDevice(0)), TIDY(cudaFree(p));"},
         {"if (x) k<<<1, 1>>>();", "if (x) GO((k<<<1, 1>>>()));"},
     })

Suite *wrap_suite(void) {
    return SUITE_OF("wrap", the_form_follows_the_verdict, c_names_the_library_that_no_prefix_tells,
                    nothing_throws_where_it_must_not, everything_can_warn,
                    a_check_after_a_launch_stays_with_it,
                    a_macro_of_the_project_gets_the_brackets_it_needs);
}
