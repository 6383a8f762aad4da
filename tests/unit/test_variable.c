// Whether a statement is a declaration, and which local each name means.
#include "sample.h"

// The names that the marked statement declares.
static const char *declared(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    Variables variables = variables_of(&test_arena, at.code->tokens[at.token].statement);

    const char *found = "";
    array_each (each, &variables) {
        say(&found, format("%s%.*s", each->type.is_pointer ? "*" : "",
                           TEXT_ARG(at.code->tokens[each->name].text)));
        say(&found, each->is_alias ? "alias" : "");
        say(&found, each->is_function ? "function" : "");
    }
    return found;
}

// The type of the local that the marked name means.
static const char *meant(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    const Local *local = local_at(at.code, at.token);
    return local ? local->variable.type.name->text.bytes : "";
}

ROWS(a_declaration_is_told_by_its_shape, declared,
     {
         {"@int *a = g(1, 2), b, *c;", "*a b *c"},
         {"@[[maybe_unused]] static const n::T<A, B> a{1};", "a"},
         {"@T a(1);", "a"},
         {"@T a(int);", "a function"},
         {"@void (*a)(int);", "*a"},
         {"@using A = T;", "A alias"},
         {"if (@T a = g()) {}", "a"},
         {"@a = b;", ""},
         {"@ok && g(x);", ""},
         {"@TIMER cudaFree(p);", ""},
         {"if (@n < m && k > a) {}", ""},
     })

ROWS(a_name_means_the_innermost_local_in_scope, meant,
     {
         {"A x; { B x; @x; }", "B"},
         {"A x; { B x; } @x;", "A"},
         {"@x; A x;", ""},
         {"for (A x;;) g(); @x;", ""},
         {"void h(A x) { @x; }$", "A"},
         {"A x; g([&](B x) { @x; });", "B"},
         {"A x; g([&] { @x; });", "A"},
         {"A x; s.@x;", ""},
         {"A x; n::@x;", ""},
     })

Suite *variable_suite(void) {
    return SUITE_OF("variable", a_declaration_is_told_by_its_shape,
                    a_name_means_the_innermost_local_in_scope);
}
