// What the project defines, as one file sees it.
#include "project/fragment.h"
#include "sample.h"

// The bodies of the macros in force at the mark.
static const char *macros(const char *text) {
    Sample sample = sample_of(text);
    Mention at = sample_token(&sample);
    Macros all = scope_macros_at(sample.scope, at.code, at.token);
    const char *found = "";
    array_each (macro, &all) say(&found, spell(macro_code(*macro)->tokens, (Range){0, 1}));
    return found;
}

// The files that define `g`.
static const char *definitions(const char *text) {
    Sample sample = sample_of(text);
    const Definitions *all = scope_definitions(sample.scope, text_of("g"));
    const char *found = "";
    array_each (each, all) say(&found, sample_path(&sample, each->declaration->unit->source.path));
    return found;
}

static const char *nature(const char *text) {
    Scope *scope = sample_of(text).scope;
    const char *found = scope_mentions_cuda(scope) ? "cuda" : "";
    say(&found, scope_is_fragment(scope) ? "fragment" : "");
    return found;
}

START_TEST(a_compiler_is_told_each_folder_once) {
    Sample sample = sample_of(
        "#include <u/x.h>\n#include <y.h>\n#include <vector>\n//// p/u/x.h\n//// p/y.h\n");
    Strings folders = scope_include_folders(sample.scope);
    ck_assert_uint_eq(folders.count, 1);
    ck_assert_str_eq(folders.items[0], format("%s/p/", sample.root));
}
END_TEST

ROWS(a_macro_is_in_force_from_its_definition_to_its_end, macros,
     {
         {"@M;\n#define M 1", ""},
         {"#define M 1\n#undef M\n@M;", ""},
         {"#define M 1\n#if A\n#undef M\n#endif\n@M;", "1"},
         {"#define M 1\n#define M 2\n@M;\n#undef M", "2"},
         {"#if A\n#define M 1\n#else\n#define M 2\n#endif\n@M;", "1 2"},
         {"#if A\n#define M 1\n#else\n#define M 2\n#endif\n#ifndef A\n@M;\n#endif", "2"},
         {"#define N @M\n#define M 1", "1"},
         {"#define M 1\n#define N(M) @M", ""},
         {"#define M @M + 1", ""},
     })

ROWS(a_file_sees_its_includes_and_then_its_includers, macros,
     {
         {"#include \"b.h\"\n@M;\n//// b.h\n#include \"c.h\"\n//// c.h\n#include \"b.h\"\n#define "
          "M 1",
          "1"},
         {"@M;\n//// b.h\n#define M 1", ""},
         {"//// b.h\n@M;\n//// a.cu\n#define M 1\n#include \"b.h\"", "1"},
         {"//// b.h\n#define M 2\n@M;\n//// a.cu\n#define M 1\n#include \"b.h\"", "2"},
     })

ROWS(a_declared_function_is_sought_in_the_nearest_folder, definitions,
     {
         {"void g() {}\n//// b.cu\nvoid g() { cudaFree(0); }", "a.cu"},
         {"//// p/a.cu\nvoid g();\n//// p/b.cu\nvoid g() { cudaFree(0); }\n//// c.cu\nvoid g() { "
          "cudaFree(0); }",
          "p/b.cu"},
         {"//// p/a.cu\nvoid g();\n//// q/c.cu\nvoid g() { cudaFree(0); }", "q/c.cu"},
         {"void g();\n//// b.cu\nstatic void g() { cudaFree(0); }", ""},
         {"void g();\n//// b.cu\nvoid g() {}", ""},
         {"void f(int *g) { V<T> g(1); }\n//// b.cu\nvoid g() { cudaFree(0); }", ""},
         {"//// p/a.cu\nvoid g();\n//// p/b.c\nvoid g(a, b)\nint *a, b[];\n{}\n//// c.cu\nvoid g() "
          "{ cudaFree(0); }",
          ""},
         {"//// p/a.cu\nvoid g();\n//// p/b.c\nvoid g(T) final;\n//// c.cu\nvoid g() { "
          "cudaFree(0); }",
          "c.cu"},
         {"void f(),\n g(int);\n//// b.cu\nvoid g() { cudaFree(0); }", "b.cu"},
         {"#define D void g();\nD\n//// b.cu\nvoid g() { cudaFree(0); }", "b.cu"},
         {"EXTERN(\nvoid g();\n)\n//// b.cu\nvoid g() { cudaFree(0); }", "b.cu"},
         {"using n::g;\n//// b.cu\nvoid g() { cudaFree(0); }", "b.cu"},
         {"void f() { void g(); }\n//// b.cu\nvoid g() { cudaFree(0); }", "b.cu"},
         {"//// a.cu\n//// b.cu\nvoid g() { cudaFree(0); }", ""},
     })

ROWS(includes_tell_what_kind_of_file_it_is, nature,
     {
         {"int a;\n//// b.h\ncudaError_t g();", ""},
         {"#include \"b.h\"\n//// b.h\ncudaError_t g();", "cuda"},
         {"//// b.h\n//// a.cu\n#define F cudaFree\n#include \"b.h\"", "cuda"},
         {"//// b.h\n//// a.cu\nextern \"C\" {\n#include \"b.h\"\n}", ""},
         {"//// b.h\n//// a.cu\nnamespace n {\n#include \"b.h\"\n}", "fragment"},
         {"//// b.h\n//// c.h\n#include \"b.h\"\n//// a.cu\nvoid f() {\n#include \"c.h\"\n}",
          "fragment"},
         {"//// b.h\n//// ab.h\n//// a.cu\n#include \"b.h\"\nvoid f() {\n#include \"ab.h\"\n}", ""},
     })

Suite *scope_suite(void) {
    return SUITE_OF("scope", a_compiler_is_told_each_folder_once,
                    a_macro_is_in_force_from_its_definition_to_its_end,
                    a_file_sees_its_includes_and_then_its_includers,
                    a_declared_function_is_sought_in_the_nearest_folder,
                    includes_tell_what_kind_of_file_it_is);
}
