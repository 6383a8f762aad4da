// What a check does, and what it needs where it is used.
#include "checks/check.h"
#include "sample.h"

// Of `M` around a call, or of `M()` as a statement, at the end of the text.
static Check check_of(const char *text, bool goes_around) {
    Sample sample = sample_of(format("%s\nvoid f() { cuInit(0); }", text));
    const Token *last = array_last(&sample.unit->layout.code);
    Phrase phrase = phrase_of(&test_arena, &sample.project->symbols,
                              goes_around ? AROUND_CALL : AFTER_LAUNCH, goes_around ? "M" : "M()");
    return check_read(&test_arena, sample.scope, &phrase, last->begin, last->arm);
}

static const char *argument(const char *text) {
    Check check = check_of(text, true);
    const char *found = check.runs_argument ? "runs" : "";
    say(&found, check.reads_argument ? "reads" : "");
    say(&found, check.yields_status ? "yields" : "");
    return found;
}

static const char *reaction(const char *text) {
    return bit_names(check_of(text, true).reaction, "ends throws goes-on returned");
}

static const char *returns(const char *text) {
    return bit_names(check_of(text, true).returns, "nothing bool number status other");
}

static const char *last_error(const char *text) {
    return check_of(text, false).reads_last_error ? "reads" : "";
}

static const char *shape(const char *text) {
    Check check = check_of(text, true);
    if (!check.is_whole) return "broken";
    if (check.is_expression) return "expression";
    if (check.is_one_statement) return "statement";
    return check.declares ? "declaration" : "statements";
}

static const char *needs(const char *text) {
    Check check = check_of(text, true);
    const char *found = check.needs_cxx ? "c++" : "";
    say(&found, check.needs_host ? "host" : "");
    say(&found, check.uses_c_streams ? "stdio" : "");
    say(&found, check.uses_cxx_streams ? "iostream" : "");
    array_each (each, &check.macros) say(&found, format("macro:%s", (*each)->text.bytes));
    array_each (each, &check.locals) say(&found, format("local:%s", (*each)->text.bytes));
    array_each (each, &check.variables) say(&found, format("sets:%s", (*each)->text.bytes));
    array_each (each, &check.functions) say(&found, format("calls:%s", each->name->text.bytes));
    return found;
}

ROWS(every_build_must_run_the_argument_and_the_default_read_it, argument,
     {
         {"#define M(x) if (x) exit(1)", "runs reads"},
         {"void M(cudaError_t e) { if (e) exit(1); }", "runs reads"},
         {"#define M(x) x", "runs"},
         {"void M(cudaError_t e) {}", "runs"},
         {"void M(cudaError_t e) { assert(e == cudaSuccess); }", "runs"},
         {"#define M(x) if (!(x)) exit(1)", "runs"},
         {"#define M(x) assert(x == cudaSuccess)", ""},
         {"#define M(x) if (x) report(x)", "reads"},
         {"#if A\n#define M(x) x\n#else\n#define M(x) if (x) exit(1)\n#endif", "runs reads"},
         {"#if A\n#define M(x) if (x) exit(1)\n#else\n#define M(x) x\n#endif", "runs"},
         {"cudaError_t g(int);\n#define M(x) g(x)", "runs reads yields"},
     })

ROWS(a_failure_leads_somewhere, reaction,
     {
         {"#define M(x) if (x) exit(1)", "ends"},
         {"#define M(x) if (x) throw 1", "throws"},
         {"#define M(x) if (x) puts(\"failed\")", "goes-on"},
         {"void die() { abort(); }\nvoid test(cudaError_t e) { if (e) die(); }\n#define M(x) "
          "test(x)",
          "ends"},
         {"#if A\n#define M(x) if (x) throw 1\n#else\n#define M(x) if (x) exit(1)\n#endif",
          "ends throws"},
         {"#define M(x) C10_CUDA_CHECK(x)", "throws"},
         {"#define M(x) x;", ""},
     })

ROWS(a_return_has_a_kind, returns,
     {
         {"#define M(x) if (x) exit(1)", ""},
         {"#define M(x) if (x) return", "nothing"},
         {"#define M(x) if (x) return false", "bool"},
         {"#define M(x) if (x) return (-1)", "number"},
         {"#define M(x) { auto e = x; if (e) return e; }", "status"},
         {"#define M(x) if (x) goto fail", "other"},
         {"#define M(x) [&] { if (x) return; }()", ""},
     })

ROWS(a_launch_check_reads_on_every_path, last_error,
     {
         {"#define M() if (cudaGetLastError()) exit(1)", "reads"},
         {"void M() { if (cudaPeekAtLastError()) exit(1); }", "reads"},
         {"#define M() if (cudaDeviceSynchronize()) exit(1)", ""},
         {"#define M() if (verbose && cudaGetLastError()) exit(1)", ""},
         {"#define M() cudaGetLastError();", ""},
     })

ROWS(a_use_stands_among_statements, shape,
     {
         {"#define M(x) test(x)", "expression"},
         {"#define M(x) do { int e = x; test(e); } while (0)", "statement"},
         {"#define M(x) if (x) exit(1)", "statements"},
         {"#define M(x) test(x);", "statements"},
         {"#define M(x) int e = x; test(e)", "declaration"},
         {"#define M(x) if (x) {", "broken"},
     })

ROWS(it_needs_names_where_it_is_used, needs,
     {
         {"#define N(x) last = x\n#define M(x) N(x)", "macro:M macro:N sets:last"},
         {"#define M(x) { int e = x; fputc(e, stderr); }",
          "host stdio macro:M local:e calls:fputc"},
         {"#define M(x) std::cerr << x", "c++ host iostream macro:M"},
     })

Suite *check_suite(void) {
    return SUITE_OF("check", every_build_must_run_the_argument_and_the_default_read_it,
                    a_failure_leads_somewhere, a_return_has_a_kind,
                    a_launch_check_reads_on_every_path, a_use_stands_among_statements,
                    it_needs_names_where_it_is_used);
}
