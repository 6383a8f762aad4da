// What the AST says of a call.
#include "api/table.h"
#include "sample.h"
#include "clang/resolve.h"

static Resolution resolution_of(const Sample *sample) {
    Strings flags = {0};
    array_push(&test_arena, &flags, "-xc++");
    array_push(&test_arena, &flags, "-std=c++17");
    const char *prelude =
        "typedef enum cudaError { cudaSuccess } cudaError_t; cudaError_t cudaFree(void *);";
    return resolve(&test_arena, &(ResolveRequest){&sample->source, &flags, prelude, {0}});
}

static const char *described(const Resolved *resolved) {
    if (!resolved) return "unresolved";
    const char *found = resolved->library ? library_name(resolved->library) : "none";
    say(&found, resolved->is_own ? "own" : "");
    say(&found, resolved->takes_status ? "checker" : "");
    return found;
}

static const char *call(const char *text) {
    Sample sample = sample_in_function(text);
    Resolution resolution = resolution_of(&sample);
    return described(resolved_ending_at(&resolution.calls, sample.marks.items[0]));
}

static const char *name(const char *text) {
    Sample sample = sample_of(text);
    Resolution resolution = resolution_of(&sample);
    return described(resolved_ending_at(&resolution.names, sample.marks.items[0]));
}

static const char *error(const char *text) {
    Sample sample = sample_of(text);
    return resolution_of(&sample).error ? "error" : "";
}

ROWS(a_call_yields_its_type, call,
     {
         {"cudaFree(0)@;", "runtime"},
         {"void cudaFree(int, int);$cudaFree(1, 2)@;", "none own"},
         {"using E = const cudaError_t; struct S { E operator()(); } s;$s()@;", "runtime own"},
         {"cudaError_t (*p)(int);$p(1)@;", "runtime own"},
         {"cudaError_t check(const cudaError_t &);$check(cudaSuccess)@;", "runtime own checker"},
         {"cudaError_t fill(cudaError_t &); cudaError_t e;$fill(e)@;", "runtime own"},
         {"enum Other { no }; Other g();$g()@;", "none own"},
         {"#define M(p) cudaFree(p)$M(0)@;", "unresolved"},
         {"unknown()@;", "unresolved"},
     })

ROWS(candidates_count_if_they_agree, name,
     {
         {"cudaError_t g(int); cudaError_t g(char); template <class T> void f(T t) { g@(t); }",
          "runtime own"},
         {"cudaError_t g(int); void g(char); template <class T> void f(T t) { g@(t); }",
          "unresolved"},
     })

ROWS(only_an_error_outside_the_file_counts, error,
     {
         {"void f() { nonsense here; }", ""},
         {"#include \"missing.h\"", "error"},
         {"#include \"b.h\"\n//// b.h\nnonsense here;", "error"},
     })

Suite *resolve_suite(void) {
    return SUITE_OF("resolve", a_call_yields_its_type, candidates_count_if_they_agree,
                    only_an_error_outside_the_file_counts);
}
