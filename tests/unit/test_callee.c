// What a called name means.
#include "rules/callee.h"
#include "sample.h"

static const char *meaning(const char *text, bool without_ast) {
    Sample sample = sample_in_function(text);
    Mention at = sample_token(&sample);
    Ast ast = {.scope = sample.scope, .is_settled = without_ast};
    Callee callee =
        callee_of(sample.scope, &ast, at.code, call_in(sample.scope, at.code, at.token));
    if (!callee.library) return "";
    const char *found = library_name(callee.library);
    say(&found, bit_names(1U << callee.role >> 1U, "release hint probe query take peek allocate"));
    say(&found, callee.doubt ? "doubt" : "");
    return found;
}

static const char *with_ast(const char *text) {
    return meaning(text, false);
}

static const char *by_tokens(const char *text) {
    return meaning(text, true);
}

ROWS(the_table_knows_cuda, by_tokens,
     {
         {"::@cudaFree(p);", "runtime release"},
         {"@cudaFree((void *)0);", "runtime"},
         {"@cuInit(0);", "driver"},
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
         {"#define ZERO(p) cudaMemset(p, 0, 1)$@ZERO(p);", "runtime"},
         {"#define SYNC cudaDeviceSynchronize()$@SYNC;", "runtime"},
         {"#define GPU(x) cuda##x$@GPU(Free)(p);", "runtime release"},
         {"#define F(p) do { cudaFree(p); } while (0)$@F(p);", ""},
         {"#define F G\n#define G F$@F(p);", ""},
         {"#define cudaFree(p) free(p)$@cudaFree(p);", ""},
         {"#if A\n#define F cudaFree\n#else\n#define F hipFree\n#endif$@F(p);", "runtime release"},
         {"#if A\n#define F cudaFree\n#else\n#define F free\n#endif$@F(p);",
          "runtime release doubt"},
         {"#if A\n#define F cudaSetDevice\n#else\n#define F cuInit\n#endif$@F(0);",
          "runtime doubt"},
         {"#if A\n#define F cudaFree\n#else\n#define F cudaGetDeviceCount\n#endif$@F(p);",
          "runtime release doubt"},
         {"#if A\n#define cudaFree(p)\n#endif$@cudaFree(p);", "runtime release doubt"},
         {"#if A\n#define F(p) cudaFree(p)\n#else\n#define F(p) (cudaSuccess)\n#endif$@F(p);",
          "runtime release"},
         {"#if A\n#define F cudaSetDevice\n#else\n#define F cudaFree\n#endif$@F(p);",
          "runtime release"},
         {"#define CALL(g) { @g(0); }$CALL(cuInit)", "driver"},
         {"#define CALL(g) { @g(0); }$CALL(cuInit) CALL(exit)", "driver doubt"},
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
         {"struct S { cudaError_t g(); } s; struct T { void g(); } t;$s.@g();", "runtime"},
         {"struct S { cudaError_t g(); } s; struct T { void g(); } t;$t.@g();", ""},
         {"struct S { void cudaFree(int); void g() { @cudaFree(1); } };$", ""},
         {"struct S { void cudaFree(int); }; void *p;$@cudaFree(p);", "runtime release"},
         {"auto cuInit = [](int) {}; @cuInit(0);", ""},
     })

ROWS(without_an_ast_a_rival_is_a_doubt, by_tokens,
     {
         {"cudaError_t g(int); void g(char);$@g(1);", "runtime doubt"},
         {"void cudaFree(int);$@cudaFree(p);", "runtime release doubt"},
         {"struct S { cudaError_t g(); };$s.@g();", "runtime doubt"},
         {"struct S { cudaError_t clear(); };$v.@clear();", ""},
         {"struct S { cudaError_t g(); };$@g();", ""},
     })

Suite *callee_suite(void) {
    return SUITE_OF("callee", the_table_knows_cuda, macros_are_followed_in_every_arm,
                    the_ast_settles_what_the_project_declares, without_an_ast_a_rival_is_a_doubt);
}
