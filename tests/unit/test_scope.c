// The files that one file has in sight.
#include "project/fragment.h"
#include "sample.h"

static const char *nature(const char *text) {
    Scope *scope = sample_of(text).scope;
    const char *found = scope->mentions_cuda ? "cuda" : "";
    say(&found, scope_is_fragment(scope) ? "fragment" : "");
    return found;
}

START_TEST(a_compiler_is_told_each_folder_once) {
    Sample sample = sample_of(
        "#include <u/x.h>\n#include <y.h>\n#include <vector>\n//// p/u/x.h\n//// p/y.h\n");
    Strings folders = scope_include_folders(&test_arena, sample.scope);
    ck_assert_uint_eq(folders.count, 1);
    ck_assert_str_eq(folders.items[0], format("%s/p/", sample.root));
}
END_TEST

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
                    includes_tell_what_kind_of_file_it_is);
}
