// What a called name means.
#include "sample.h"

static const char *meaning(const char *text, bool asks_ast) {
    Sample sample = sample_in_function(text);
    const Site *site = sample_site(&sample, asks_ast);
    if (!site) return "";

    const char *found = library_name(site->library);
    say(&found,
        bit_names(1U << site->role >> 1U, "release hint probe query take peek wait allocate"));
    say(&found, site->doubt || site->obstacle == OBSTACLE_ARGUMENT_NAMES ? "doubt" : "");
    return found;
}

static const char *with_ast(const char *text) {
    return meaning(text, true);
}

static const char *by_tokens(const char *text) {
    return meaning(text, false);
}

ROWS(the_table_knows_cuda, by_tokens,
     {
         {"::@cudaFree(p);", "runtime release"},
         {"@cudaFree((void *)0);", "runtime"},
         {"@cuCtxSetCurrent(0);", "driver"},
         {"@cuInit(0);", "driver probe"},
         {"@cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n);", "runtime hint"},
         {"@cudaDeviceSetLimit(cudaLimitStackSize, n);", "runtime"},
         {"@cudaGetErrorString(e);", ""},
         {"@cudaSomethingElse();", ""},
         {"s.@cudaFree(p);", ""},
         {"cub::DeviceReduce::@Sum(a, b);", "runtime"},
         {"hipcub::DeviceReduce::@Sum(a, b);", ""},
         {"#include <cublas_v2.h>$@cublasSscal(h, n, a, x, 1);", "cublas"},
         {"#include <cublas.h>$@cublasSscal(n, a, x, 1);", ""},
         {"@cublasSscal(n, a, x, 1);", ""},
     })

ROWS(macros_are_followed_in_every_arm, by_tokens,
     {
         {"#define F cudaFree\n#define G F$@G(p);", "runtime release"},
         {"#define F ::cudaFree$@F(p);", "runtime release"},
         {"#define F *p$@F(p);", ""},
         {"#define ZERO(p) cudaMemset(p, 0, 1)$@ZERO(p);", "runtime"},
         {"#define SYNC cudaDeviceSynchronize()$@SYNC;", "runtime wait"},
         {"#define GPU(x) cuda##x$@GPU(Free)(p);", "runtime release"},
         {"#define F(p) do { cudaFree(p); } while (0)$@F(p);", ""},
         {"#define F G\n#define G F$@F(p);", ""},
         {"#define cudaFree(p) free(p)$@cudaFree(p);", ""},
         {"#if A\n#define F cudaFree\n#else\n#define F hipFree\n#endif$@F(p);", "runtime release"},
         {"#if A\n#define F cudaFree\n#else\n#define F free\n#endif$@F(p);",
          "runtime release doubt"},
         {"#if A\n#define F cudaSetDevice\n#else\n#define F cuCtxSetCurrent\n#endif$@F(0);",
          "driver doubt"},
         {"#if A\n#define F cudaFree\n#else\n#define F cudaGetDeviceCount\n#endif$@F(p);",
          "runtime probe doubt"},
         {"#if A\n#define cudaFree(p)\n#endif$@cudaFree(p);", "runtime release doubt"},
         {"#if A\n#define F(p) cudaFree(p)\n#else\n#define F(p) (cudaSuccess)\n#endif$@F(p);",
          "runtime release"},
         {"#if A\n#define F cudaSetDevice\n#else\n#define F cudaFree\n#endif$@F(p);",
          "runtime release"},
         {"#define CALL(g) { @g(0); }$CALL(cuCtxSetCurrent)", "driver"},
         {"#define CALL(g) { @g(0); }$CALL(cuCtxSetCurrent) CALL(exit)", "driver doubt"},
     })

ROWS(the_ast_settles_what_the_project_declares, with_ast,
     {
         {"cudaError_t g();$@g();", "runtime"},
         {"typedef CUresult R; R g();$@g();", "driver"},
         {"cudaError_t *g();$@g();", ""},
         {"cudaError_t check(cudaError_t e);$@check(cudaSuccess);", ""},
         {"cudaError_t g(void *p) { return cudaFree(p); }$@g(0);", "runtime release"},
         {"cudaError_t g(int); void g(char);$@g(1);", "runtime"},
         {"cudaError_t g(int); void g(char);$@g('a');", ""},
         {"cudaError_t g(int); void g(long);$@g(1L);", ""},
         {"cudaError_t g(int); void g(double);$@g(1e3);", ""},
         {"struct S { cudaError_t g(); } s; struct T { void g(); } t;$s.@g();", "runtime"},
         {"struct S { cudaError_t g(); } s; struct T { void g(); } t;$t.@g();", ""},
         {"struct S { void cudaFree(int); void g() { @cudaFree(1); } };$", ""},
         {"struct S { void cudaFree(int); }; void *p;$@cudaFree(p);", "runtime release"},
         {"auto x = []() -> cudaError_t {}; @x();", "runtime"},
         {"auto x = []() -> cudaError_t {}(); @x();", ""},
         {"auto cuCtxSetCurrent = [](int) {}; @cuCtxSetCurrent(0);", ""},
     })

ROWS(without_an_ast_a_rival_is_a_doubt, by_tokens,
     {
         {"cudaError_t g(int); void g(char);$@g(x + 1);", "runtime doubt"},
         {"cudaError_t g(int); void g(long);$@g(1L);", "runtime doubt"},
         {"cudaError_t g(int); void g(char);$@g(1);", "runtime"},
         {"void cudaFree(int);$@cudaFree(p);", "runtime release doubt"},
         {"struct S { cudaError_t g(); };$s.@g();", "runtime doubt"},
         {"struct S { cudaError_t clear(); };$v.@clear();", ""},
         {"struct S { cudaError_t g(); };$@g();", ""},
     })

Suite *callee_suite(void) {
    return SUITE_OF("callee", the_table_knows_cuda, macros_are_followed_in_every_arm,
                    the_ast_settles_what_the_project_declares, without_an_ast_a_rival_is_a_doubt);
}
