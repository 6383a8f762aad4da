// What a file declares, and how deep a place in it lies.
#include "sample.h"

// Each declaration of the name `x`.
static const char *declarations(const char *text) {
    const Declarations *all = map_get(&sample_of(text).unit->declarations_by_name, text_of("x"));
    const char *found = "";
    for (size_t i = 0; all && i < all->count; i++) {
        const Declaration *each = all->items[i];
        say(&found, format("'%s'", spell(each->code->tokens, each->type)));
        say(&found, each->body ? "body" : "");
        say(&found, each->is_alias ? "alias" : "");
        say(&found, each->is_member ? "member" : "");
        say(&found, each->is_scoped ? "scoped" : "");
    }
    return found;
}

static const char *depth(const char *text) {
    Sample sample = sample_of(text);
    return bit_names(1U << unit_depth_at(sample.unit, sample.marks.items[0]), "file linkage inner");
}

ROWS(functions_lambdas_and_aliases_are_listed, declarations,
     {
         {"int x(); static T *x(int) {}", "'int' 'static T *' body"},
         {"extern \"C\" { T x(); }", "'T'"},
         {"auto x() -> T {}", "'T' body"},
         {"struct S { T x(); };", "'T' member scoped"},
         {"T S::x() {}", "'T' body member scoped"},
         {"namespace n { T x(); }", "'T' scoped"},
         {"void f() { auto x = []() -> T {}; }", "'T' body scoped"},
         {"typedef const T x; using x = U;", "'const T' alias 'U' alias"},
         {"using n::x; int y = x(); x(1); void f() { x(); }", ""},
         {"void f() { auto x = [] { return 1; }(); }", ""},
         {"T ? x(a) : 0; T || x(a); T + x(a); T << x(a);", ""},
         {"x(a; b) {}", ""},
         {"x(int a) {}", "'' body"},
         {"T &x(); V<T> x(); T API() x();", "'T &' 'V < T >' 'T API ( )'"},
     })

ROWS(a_place_is_as_deep_as_in_any_view, depth,
     {
         {"@int a;", "file"},
         {"void f() {}\n@", "file"},
         {"#if A\nint a;\n@int b;\n#endif", "file"},
         {"BEGIN\n@int a;", "file"},
         {"extern \"C\" {\n@}", "linkage"},
         {"#ifndef C\n#else\nextern \"C\" {\n#endif\n@", "linkage"},
         {"namespace n { extern \"C\" {\n@} }", "inner"},
         {"int v[] = {\n@};", "inner"},
         {"static\n@int a;", "inner"},
     })

Suite *unit_suite(void) {
    return SUITE_OF("unit", functions_lambdas_and_aliases_are_listed,
                    a_place_is_as_deep_as_in_any_view);
}
