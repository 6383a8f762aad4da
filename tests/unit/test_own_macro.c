// Whether a macro of the project can be written at a site.
#include "fix/own_macro.h"
#include "sample.h"

#define CALL "{ cudaSetDevice(n); }\n"
#define SITE "\nvoid f() " CALL

// Of the macro M at the sample's last site.
static const char *fit(const char *text) {
    Sample sample = sample_of(text);
    Sites sites = sample_sites(&sample, true);
    Judgements all = rules_run(&test_arena, sample.unit, &sites, &sample_settings);
    if (!all.count) return "no site";

    Fixer fixer = {.arena = &test_arena,
                   .scope = sample.scope,
                   .settings = &sample_settings,
                   .is_cxx = source_kind(sample.source.path) == SOURCE_CXX};
    Nominee nominee = {phrase_of(&test_arena, &sample.project->symbols, AROUND_CALL, "M"),
                       .is_in_settings = true};
    Fit found = own_macro_fit(&fixer, array_last(&all), &nominee);
    if (found.fault) return "";
    const char *statement = found.check.is_one_statement ? "statement" : "statements";
    const char *words = found.check.is_expression ? "expression" : statement;
    say(&words, found.check.declares ? "declares" : "");
    say(&words, found.header.inclusion.header ? "include" : "");
    return words;
}

static const char *fit_from_header(const char *text) {
    sample_settings.macros.include = "m.h";
    return fit(text);
}

ROWS(a_macro_has_the_shape_of_its_worst_definition, fit,
     {
         {"#define M(x) check(x)" SITE, "expression"},
         {"void M(cudaError_t);" SITE, "expression"},
         {"#define M(x) do { int e = x; check(e); } while (0)" SITE, "statement"},
         {"#define M(x) int e = x; check(e)" SITE, "statements declares"},
         {"#define N(x) { check(x); }\n#define M N" SITE, "statements"},
         {"#if A\n#define M(x) check(x)\n#else\n#define M(x) check(x);\n#endif" SITE, "statements"},
     })

ROWS(it_must_compile_and_keep_the_meaning, fit,
     {
         {SITE "#define M(x) check(x)", ""},
         {"#define M(x, y) check(x)" SITE, ""},
         {"#define M(x) if (x) exit(1)\nvoid f(bool exit) " CALL, ""},
         {"#define M(x) if (x) log(x)" SITE, ""},
         {"#define M(x) { int n = x; check(n); }" SITE, ""},
         {"#define M(x) do { int e = x; } while (0)" SITE, ""},
         {"#define M(x) check(x)\n#define N { cudaSetDevice(n); }", "expression"},
         {"#define M(x) { check(x); N }\n#define N { cudaSetDevice(n); }", ""},
         {"#define M(x) x" SITE, ""},
         {"#define M(x)" SITE, ""},
         {"#define M(x) assert(!x)" SITE, ""},
         {"#if A\n#define M(x) check(x)\n#else\n#define M(x)\n#endif" SITE, ""},
         {"#define N(x) puts(#x)\n#define M N" SITE, ""},
         {"#define HD __host__ __device__\n#define M(x) if (x) exit(1)\nHD void f() " CALL, ""},
         {"cudaError_t M(int);" SITE, ""},
         {"cudaError_t g(int);\n#define M(x) g(x)" SITE, ""},
         {"cudaError_t g(cudaError_t);\n#define M(x) g(x)" SITE, "expression"},
         {"#define M(x) if (x) goto fail" SITE, ""},
         {"#define M(x) if (x) {" SITE, ""},
         {"#define M(x) f(x)" SITE, ""},
         {"#define M(x) check(x)" SITE "void check(int);", ""},
         {"#define M(x) if (x) exit(1)\n__device__ void f() " CALL, ""},
         {"#define M(x) if (x) printf(\"\")\n__device__ void f() " CALL, "statements"},
         {"#define M(x) if (x) throw 1" SITE, "statements"},
         {"#define M(x) if (x) throw 1\nS::~S() " CALL, ""},
         {"//// a.c\n#define M(x) n::check(x)" SITE, ""},
     })

ROWS(its_return_must_suit_the_function, fit,
     {
         {"#define M(x) if (x) return" SITE, "statements"},
         {"#define M(x) if (x) return\nint f() " CALL, ""},
         {"#define M(x) if (x) return -1" SITE, ""},
         {"#define M(x) if (x) return -1\nint f() " CALL, "statements"},
         {"#define M(x) if (x) return -1\nint *f() " CALL, ""},
         {"#define M(x) if (x) return false\nbool f() " CALL, "statements"},
         {"#define M(x) { auto e = x; if (e) return e; }\ncudaError_t f() " CALL, "statements"},
         {"#define M(x) { auto e = x; if (e) return e; }\nCUresult f() " CALL, ""},
         {"#define M(x) if (x) return FAILED\nint f() " CALL, ""},
         {"#define M(x) if (x) return\nauto g = [] " CALL ";", ""},
     })

ROWS(its_header_is_included_if_that_breaks_nothing, fit_from_header,
     {
         {SITE "//// m.h\n#define M(x) check(x)", "expression include"},
         {SITE "//// m.h\n#define M(x) (std::cerr << x)", ""},
         {SITE "//// m.h\n#include <iostream>\n#define M(x) (std::cerr << x)",
          "expression include"},
         {"#include <cstdio>" SITE "//// m.h\n#define M(x) fputc(x, stderr)", "expression include"},
         {"#include \"b.h\"" SITE "//// b.h\n#include \"m.h\"\n//// m.h\n#define M(x) check(x)",
          "expression"},
         {"void check(int) {}" SITE "//// m.h\nvoid check(int) {}\n#define M(x) check(x)", ""},
         {"#define N 1" SITE "//// m.h\n#define N 2\n#define M(x) check(x)", ""},
         {"//// a.c\n#if A" SITE "#endif\n//// m.h\n#define M(x) check(x)", ""},
         {SITE, "statements include"},
         {"#include <m.h>" SITE, "statements"},
         {"S::~S() " CALL, ""},
     })

Suite *own_macro_suite(void) {
    return SUITE_OF("own_macro", a_macro_has_the_shape_of_its_worst_definition,
                    it_must_compile_and_keep_the_meaning, its_return_must_suit_the_function,
                    its_header_is_included_if_that_breaks_nothing);
}
