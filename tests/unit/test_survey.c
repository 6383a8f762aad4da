// What a project already does about errors.
#include "init/survey.h"
#include "sample.h"

#define CHECK "#define C(x) check(x)\n"

static const char *habits(const char *text) {
    Sample sample = sample_in_function(text);
    Survey survey = survey_project(&test_arena, sample.project, &sample.paths);
    const ProjectMacros *macros = &survey.macros;
    const char *found = macros->include ? macros->include : "";
    for (int library = 0; library < LIBRARY_COUNT; library++)
        if (macros->call[library])
            say(&found, format("%s:%s:%zu", library_name((Library)library), macros->call[library],
                               survey.uses[library]));
    if (macros->launch) say(&found, format("around:%s:%zu", macros->launch, survey.launch_uses));
    if (macros->after_launch)
        say(&found, format("after:%s:%zu", macros->after_launch, survey.launch_uses));
    say(&found, survey.exit_on_cleanup_error ? "checks-releases" : "");
    return found;
}

ROWS(the_prevailing_macro_of_each_library_wins, habits,
     {
         {"cuCtxSetCurrent(0); CUFIX_CHECK(cuCtxSetCurrent(0)); print(cuCtxSetCurrent(0));", ""},
         {"#define RUN(x) x$RUN(cuCtxSetCurrent(0)); assert(cuCtxSetCurrent(0));", ""},
         {CHECK "$TRY(cuCtxSetCurrent(0)); C(cuCtxSetCurrent(0)); C(cuCtxSetCurrent(0)); "
                "TRY(cudaSetDevice(0));",
          "runtime:TRY:1 driver:C:2"},
         {"void check(CUresult);$check(cuCtxSetCurrent(0));", "driver:check:1"},
         {"//// i/c.h\n" CHECK "//// a.cu\n#include \"c.h\"$C(cuCtxSetCurrent(0));",
          "./i/c.h driver:C:1"},
         {CHECK "$C(cudaFree(p));", "runtime:C:1 checks-releases"},
         {CHECK "$C(cudaFree(p)); cudaFree(q); cudaFree(r);", "runtime:C:1"},
     })

ROWS(a_launch_check_must_read_and_suit_any_launch, habits,
     {
         {CHECK "$k<<<1, 1>>>(); C(cudaGetLastError());",
          "runtime:C:1 after:C(cudaGetLastError()):1"},
         {CHECK "$k<<<1, 1>>>(); C(cudaDeviceSynchronize());", "runtime:C:1"},
         {"#define L(m) check(cudaGetLastError(), m)$k<<<1, 1>>>(); L(\"k\");",
          "after:L(\"kernel launch\"):1"},
         {"#define L(m) check(cudaGetLastError(), m)$k<<<1, 1>>>(); L(name);", ""},
         {"k<<<1, 1>>>(); cudaGetLastError();", ""},
         {"#define GO(...) __VA_ARGS__; check(cudaGetLastError())$GO(k<<<1, 1>>>());",
          "around:GO:1"},
     })

Suite *survey_suite(void) {
    return SUITE_OF("survey", the_prevailing_macro_of_each_library_wins,
                    a_launch_check_must_read_and_suit_any_launch);
}
