// The parameters and the body of a #define.
#include "sample.h"

static const char *parts(const char *text) {
    const Macro *macro = sample_of(format("#define %s\n", text)).scope->file->macros.items[0];
    const char *found = "";
    array_each (parameter, &macro->parameters) say(&found, (*parameter)->text.bytes);
    if (macro->has_parameters)
        found = format("(%s)%s", found, macro->is_variadic ? " variadic" : "");
    say(&found, spell(macro->body.items, (Range){0, (int)macro->body.count}));
    return found;
}

ROWS(parameters_touch_the_name, parts,
     {
         {"M", ""},
         {"M (a) b", "( a ) b"},
         {"M/**/(a) b", "( a ) b"},
         {"M\\\n(a) b", "(a) b"},
         {"M(a, b, c)", "(a b c)"},
         {"M(a, ...) g(a, ##__VA_ARGS__)", "(a __VA_ARGS__) variadic g ( a , ## __VA_ARGS__ )"},
         {"M(rest...) rest", "(rest) variadic rest"},
         {"M(a) cuda ## a ## Async(#a)", "(a) cuda ## a ## Async ( # a )"},
     })

Suite *macro_suite(void) {
    return SUITE_OF("macro", parameters_touch_the_name);
}
