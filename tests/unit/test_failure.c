// Code that runs only because a status has failed.
#include "sample.h"

static const char *reason_at(const Graphs *graphs, int token) {
    return runs_after_failure(graphs, graphs->code->tokens[token].statement) ? "failure" : "";
}

static const char *reason(const char *text) {
    Sample sample = sample_in_function(format("cudaError_t e = g(); int n; %s", text));
    return sample_describe(&sample, reason_at);
}

ROWS(every_way_there_is_a_failure, reason,
     {
         {"if (e) @h();", "failure"},
         {"if (cudaSuccess != e) { if (n) @h(); }", "failure"},
         {"if (e == 0) {} else @h();", "failure"},
         {"if (!e) return; @h();", "failure"},
         {"if (e == cudaErrorMemoryAllocation) @h();", "failure"},
         {"if (n || (e = cudaFree(p)) != cudaSuccess) @h();", "failure"},
         {"if (n && cuInit(0)) @h();", "failure"},
         {"auto r = cuInit(0); if (unlikely(r)) @h();", "failure"},
         {"while (cudaMalloc(&p, 1)) @h();", "failure"},
         {"if (e) goto fail; return; fail: @h();", "failure"},
         {"switch (e) { case cudaSuccess: break; default: @h(); }", "failure"},
         {"switch (e) { case cudaErrorNoDevice: @h(); }", "failure"},
         {"try { g(); } catch (...) { @h(); }", "failure"},
         {"\n#define OK cudaSuccess\nif (e != OK) @h();", "failure"},
     })

ROWS(any_other_way_makes_it_ordinary, reason,
     {
         {"if (n) @h();", ""},
         {"if (n != 0) @h();", ""},
         {"if (e == cudaSuccess) @h();", ""},
         {"if (e) {} else @h();", ""},
         {"if (e) return; @h();", ""},
         {"if (e) g(); @h();", ""},
         {"if (e == cudaErrorNotReady) @h();", ""},
         {"if (!e && n) return; @h();", ""},
         {"if (e) goto done; g(); done: @h();", ""},
         {"while (e == cudaSuccess) g(); @h();", ""},
         {"switch (e) { case cudaErrorNoDevice: break; default: @h(); }", ""},
         {"try { @h(); } catch (...) {}", ""},
     })

Suite *failure_suite(void) {
    return SUITE_OF("failure", every_way_there_is_a_failure, any_other_way_makes_it_ordinary);
}
