// The byte search admits whatever the tokens would show.
#include "sample.h"

static const char *includes(const char *text) {
    IncludeNames names = include_names_of(&test_arena, text_of(text));
    const char *found = "";
    array_each (each, &names) say(&found, format(each->angled ? "<%s>" : "%s", each->name));
    return found;
}

static const char *traces(const char *text) {
    Traces left = outline_traces(text_of(text));
    const char *found = left.mentions_cuda ? "cuda" : "";
    say(&found, left.mentions_cuda && !left.has_cuda_code ? "inert" : "");
    say(&found, left.has_main ? "main" : "");
    return found;
}

// What the tokens say of the name `xy`, and whether the outline agrees.
static const char *admits(const char *text) {
    const Unit *unit = sample_of(text).unit;
    Outline outline = outline_make(&test_arena, text_of(text));
    Text name = text_of("xy");
    bool is_macro = map_get(&unit->macros_by_name, name);
    bool is_there = is_macro || map_get(&unit->declarations_by_name, name);
    if (outline_may_have(&outline, is_macro ? NAME_MACRO : NAME_DECLARED, text_hash(name)))
        return is_there ? "found" : "admitted";
    return is_there ? "missed" : "absent";
}

ROWS(includes_are_listed, includes,
     {
         {"#include \"a.h\"\r# include\t<b\\c.h>\r\n#include/**/\"d.h\"", "a.h <b/c.h> d.h"},
         {"// #include \"a.h\"\n#include NAME\n#include", ""},
         {"/*\n * #include \"a.h\"\n#include \"b.h\"\n*/ #include \"c.h\"\n/* #include <d.h> */",
          "c.h"},
         {"/**/\n/*\n#include <a.h>\n*/\n/*\n#include <b.h>\n*/", ""},
         {"s = \"/*\"; // */ /*\n#include \"a.h\"\ns = \"#include <b.h>\";", "a.h"},
         {"s = R\"(\n/*\n)\";\n#include \"a.h\"", "a.h"},
         {"\xEF\xBB\xBF#include \"a.h\"", "a.h"},
         {"#\finclude\f\"a.h\"", "a.h"},
         {"#/**/include /**/ /**/ \"a.h\"", "a.h"},
         {"#inc\\\nlude \\\n \"a.h\"", "a.h"},
     })

ROWS(cuda_leaves_a_trace, traces,
     {
         {"cudaFree(p)", "cuda"},
         {"cuInit(0)", "cuda"},
         {"cublasCreate(&h)", "cuda"},
         {"ncclGroupEnd()", "cuda"},
         {"nvrtcVersion(a, b)", "cuda"},
         {"CUresult f();", "cuda"},
         {"k<< /**/ <1, 1>>>()", "cuda"},
         {"#define VENDOR cuda", "cuda"},
         {"#define GPU(x) PASTE(cuda, x)", "cuda"},
         {"cu\\\ndaFree(p)", "cuda"},
         {"k<<<1, 1>>>()", "cuda"},
         {"k<< <1, 1>> >()", "cuda"},
         {"int main() { out << a << cut(b); }", "main"},
         {"x = main();", ""},
         {"int main /* a */ () {}", "main"},
     })

ROWS(a_trace_is_inert_only_where_its_line_shows_it, traces,
     {
         {"a; // cudaFree(p);", "cuda inert"},
         {"puts(\"\\\" <<<<\");", "cuda inert"},
         {"// a \\\n k<<<1, 1>>>();", "cuda inert"},
         {"// cudaFree(p);\rcudaFree(p);", "cuda"},
         {"// cufix: ignore", "cuda"},
         {"puts(\"a\\\f\nb\"); cudaFree(p);", "cuda"},
         {"puts(\"//\\\\\"); cudaFree(p);", "cuda"},
         {"putchar('\"'); cudaFree(p);", "cuda"},
         {"/*\n// */ cudaFree(p);", "cuda"},
         {"/* \" */ cudaFree(p);", "cuda"},
         {"s = R\"(\n)\"; cudaFree(p);", "cuda"},
         {"// \x95\\\ncudaFree(p);", "cuda"},
     })

ROWS(no_definition_is_missed, admits,
     {
         {"#define xy 1", "found"},
         {"# define \\\n x\\\ny(a)", "found"},
         {"#\fdefine\fxy", "found"},
         {"#/**/define /**/ /**/ xy", "found"},
         {"T *xy (int);", "found"},
         {"T // see.\nxy();", "found"},
         {"T // see.\rxy();", "found"},
         {"T // see;\nxy();", "found"},
         {"T xy /* why */ ();", "found"},
         {"T xy // why\n();", "found"},
         {"typedef T /* a */ xy;", "found"},
         {"using xy = T;", "found"},
         {"namespace xy = n;", "found"},
         {"void f() { xy(); a = xy(); }", "absent"},
     })

START_TEST(an_outline_admits_no_stranger) {
    enum { NAMES = 1000, STRANGERS = 50000 };
    const char *text = "";
    for (int i = 0; i < NAMES; i++) text = format("%s#define M%d\n", text, i);
    Outline outline = outline_make(&test_arena, text_of(text));
    int admitted = 0;
    for (int i = 0; i < NAMES + STRANGERS; i++)
        admitted += outline_may_have(&outline, NAME_MACRO, text_hash(text_of(format("M%d", i))));
    ck_assert_int_eq(admitted, NAMES);
}
END_TEST

Suite *outline_suite(void) {
    return SUITE_OF("outline", includes_are_listed, cuda_leaves_a_trace,
                    a_trace_is_inert_only_where_its_line_shows_it, no_definition_is_missed,
                    an_outline_admits_no_stranger);
}
