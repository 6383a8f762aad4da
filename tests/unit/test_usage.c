// The places where a file seems to use a check.
#include "checks/habit.h"
#include "sample.h"

static const char *usages(const char *text) {
    static const char *const kinds[] = {"call", "around", "after"};
    Sample sample = sample_in_function(text);
    const UsageList *all = usages_in_file(sample.project, sample.scope->file);
    const char *found = "";
    array_each (each, all) {
        const Phrase *phrase = &(*each)->phrase;
        say(&found, format("%s:%s%s", kinds[phrase->kind], phrase->head,
                           phrase_tail(&test_arena, phrase, "f")));
    }
    return found;
}

static const char *defined(const char *text) {
    Sample sample = sample_of(text);
    const Records *records = checks_defined_in(sample.project, sample.scope->file);
    const char *found = "";
    array_each (each, records) {
        say(&found, (*each)->phrase.head);
        for (int library = LIBRARY_RUNTIME; library < LIBRARY_COUNT; library++)
            say(&found,
                record_is_for(*each, (Library)library) ? library_name((Library)library) : "");
    }
    return found;
}

static const char *manner(const char *text) {
    Sample sample = sample_in_function(format("%s$CHECK(cudaFree(p));", text));
    Usage *usage = *array_last(usages_in_file(sample.project, sample.scope->file));
    return manner_name(record_of(sample.project, usage)->check.manner);
}

ROWS(a_usage_means_the_same_at_any_site, usages,
     {
         {"C(cudaFree(p));", "call:C"},
         {"a::b((cudaFree(p)));", "call:a::b"},
         {"C(cudaFree(p), __LINE__);", "call:C, __LINE__"},
         {"C(cudaFree(p), \"freeing p\");", "call:C, \"f failed\""},
         {"C(cudaFree(p), name);", "call:C, name"},
         {"C(cudaFree(p), n + 1); CHECK_EQ(cudaFree(p), cudaErrorInvalidValue);", ""},
         {"x = C(cudaFree(p)); if (cudaFree(p)) {} CUFIX_CHECK(cudaFree(p));", ""},
         {"CHECK(mine()); print(mine()); cudaFree(p);", "call:CHECK"},
         {"k<<<1, 1>>>();\nDONE\nk<<<1, 1>>>();", "after:DONE"},
         {"k<<<1, 1>>>(); L(\"k\"); k<<<1, 1>>>(); L(name);", "after:L(\"f failed\")"},
         {"C(cudaPeekAtLastError());", "after:C(cudaPeekAtLastError())"},
         {"GO(k<<<1, 1>>>());", "around:GO"},
     })

ROWS(a_definition_must_name_its_statuses, defined,
     {
         {"#define C(x) if ((x) != cudaSuccess) exit(1)", "C runtime"},
         {"void c(CUresult r) { if (r) abort(); }", "c driver"},
         {"void c(CUresult r, int line) { if (r) abort(); }\n#define C(x) c(x, __LINE__)",
          "C driver"},
         {"#define B(x) { cublasStatus_t s = x; if (s) { cudaError_t e = cudaGetLastError(); "
          "exit(e); } }",
          "B cublas"},
         {"#define IS_OK(x) ((x) == cudaSuccess)", ""},
         {"const char *text(cudaError_t e) { return e ? \"bad\" : \"good\"; }", ""},
         {"#define TWICE(x) if (x != cudaSuccess) exit(x)", ""},
         {"#define DONE() if (cudaGetLastError()) exit(1)", "DONE"},
         {"#define STOP() cudaEventRecord(stop); if (cudaGetLastError()) exit(1)", ""},
     })

ROWS(it_only_logs_if_all_that_it_calls_is_harmless, manner,
     {
         {"#define CHECK(x) if (x) exit(1)", "ends the program"},
         {"#define CHECK(x) if (x) throw 1", "throws"},
         {"#define CHECK(x) if (x) return", "returns"},
         {"#define CHECK(x) if (x) goto out", "jumps"},
         {"#define CHECK(x) if (x) fprintf(stderr, \"failed\")", "only logs"},
         {"void tell() { puts(\"\"); }\n#define CHECK(x) if (x) tell()", "only logs"},
         {"void tell() { elsewhere(); }\n#define CHECK(x) if (x) tell()", "unknown"},
         {"#define CHECK(x) if (x) LOG(FATAL) << 1", "unknown"},
         {"#define CHECK(x) if (x) LogAndThrow() = Message() << 1", "throws"},
         {"", "unknown"},
     })

Suite *usage_suite(void) {
    return SUITE_OF("usage", a_usage_means_the_same_at_any_site,
                    a_definition_must_name_its_statuses,
                    it_only_logs_if_all_that_it_calls_is_harmless);
}
