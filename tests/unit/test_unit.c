// How deep a place in a file lies.
#include "sample.h"

static const char *depth(const char *text) {
    Sample sample = sample_of(text);
    return bit_names(1U << views_depth_at(&sample.unit->views, sample.marks.items[0]),
                     "file linkage inner");
}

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
    return SUITE_OF("unit", a_place_is_as_deep_as_in_any_view);
}
