// What a file declares outside its functions.
#include "sample.h"

static const char *spelled(Type type) {
    const char *found = type.is_const ? "const" : "";
    say(&found, type.name ? type.name->text.bytes : "");
    say(&found, type.argument ? format("< %s >", type.argument->text.bytes) : "");
    say(&found, type.is_pointer ? "*" : "");
    say(&found, type.is_reference ? "&" : "");
    return format("'%s'", found);
}

// Each declaration of the name `x`.
static const char *declarations(const char *text) {
    Sample sample = sample_of(text);
    const char *found = "";
    array_each (each, &outline_of(sample.project, sample.scope->file)->all) {
        const Declaration *declaration = *each;
        if (!symbol_among(declaration->name, "x")) continue;

        say(&found, spelled(declaration->type));
        say(&found, declaration->has_body ? "body" : "");
        say(&found, bit_names(1U << declaration->kind >> 1U, "destructor alias class variable"));
        say(&found, declaration->in_class ? "member" : "");
        say(&found, declaration->is_private ? "private" : "");
        for (const Nest *nest = declaration->nest; nest; nest = nest->outer)
            say(&found, format("in %s", nest->name->text.bytes));
    }
    return found;
}

ROWS(functions_lambdas_and_aliases_are_listed, declarations,
     {
         {"int x(); static T *x(int) {}", "'int' 'T *' body private"},
         {"extern \"C\" { T x(); }", "'T'"},
         {"auto x() -> T {}", "'T' body"},
         {"struct S { T x(); };", "'T' member in S"},
         {"T S::x() {}", "'T' body in S"},
         {"namespace n { T x(); }", "'T' in n"},
         {"void f() { auto x = []() -> T {}; }", ""},
         {"auto x = [] { return cuInit(0); };", "'CUresult' body"},
         {"#define DECLARE(name) T name();\nDECLARE(x)", "'T'"},
         {"typedef const T x; using x = U;", "'const T' alias 'U' alias"},
         {"using n::x; int y = x(); x(1); void f() { x(); }", ""},
         {"void f() { auto x = [] { return 1; }(); }", ""},
         {"T ? x(a) : 0; T || x(a); T + x(a); T << x(a);", ""},
         {"x(a; b) {}", ""},
         {"x(int a) {}", "'' body"},
         {"T &x(); V<T> x(); T API() x();", "'T &' 'V < T >' 'T'"},
     })

Suite *declaration_suite(void) {
    return SUITE_OF("declaration", functions_lambdas_and_aliases_are_listed);
}
