// From the declaration of a function to its bodies.
#include "base/path.h"
#include "flow/function.h"
#include "sample.h"

static const char *bodies_at(const Graphs *graphs, int token) {
    const char *found = "";
    array_each (event, &graphs->events) {
        if ((*event)->call.name != token || (*event)->kind != NODE_CALL) continue;

        const Functions *functions = functions_called((*event)->node);
        array_each (function, functions)
            say(&found, path_relative(&test_arena, (*function)->project->root,
                                      (*function)->declaration->file->path));
    }
    return found;
}

// The files that define what the marked call is of.
static const char *definitions(const char *text) {
    Sample sample = sample_of(text);
    return sample_describe(&sample, bodies_at);
}

#define CALL "\nvoid caller() { cuInit(0); @g(); }\n"
#define BODY "void g() { cudaFree(0); }\n"

ROWS(a_declared_function_is_sought_in_the_nearest_folder, definitions,
     {
         {"void g() {}" CALL "//// b.cu\n" BODY, "a.cu"},
         {"//// p/a.cu\nvoid g();" CALL "//// p/b.cu\n" BODY "//// c.cu\n" BODY, "p/b.cu"},
         {"//// p/a.cu\nvoid g();" CALL "//// q/c.cu\n" BODY, "q/c.cu"},
         {"void g();" CALL "//// b.cu\nstatic " BODY, ""},
         {"void g();" CALL "//// b.cu\nvoid g() {}", "b.cu"},
         {"void f(int *g) { V<T> g(1); }" CALL "//// b.cu\n" BODY, ""},
         {"//// p/a.c\nvoid g(int *, int *);\nvoid f() { cuInit(0); @g(a, b); }\n"
          "//// p/b.c\nvoid g(a, b)\nint *a, b[];\n{}\n//// c.cu\nvoid g(int *a, int *b) { "
          "cudaFree(0); }",
          "p/b.c"},
         {"//// p/a.cu\nvoid g();" CALL "//// p/b.c\nvoid g(T) final;\n//// c.cu\n" BODY, "c.cu"},
         {"void f(),\n g();" CALL "//// b.cu\n" BODY, "b.cu"},
         {"#define D void g();\nD" CALL "//// b.cu\n" BODY, "b.cu"},
         {"EXTERN(\nvoid g();\n)" CALL "//// b.cu\n" BODY, "b.cu"},
         {"namespace n { void g(); } using n::g;" CALL "//// b.cu\nnamespace n { " BODY "}",
          "b.cu"},
         {"void f() { void g(); cuInit(0); @g(); }\n//// b.cu\n" BODY, "b.cu"},
         {CALL "//// b.cu\n" BODY, ""},
     })

Suite *link_suite(void) {
    return SUITE_OF("link", a_declared_function_is_sought_in_the_nearest_folder);
}
