// The parameters and the body of a #define.
#include "sample.h"

static const Macro *defined(const char *text) {
    return sample_of(format("#define %s\n", text)).unit->macros.items[0];
}

static const char *parts(const char *text) {
    const Macro *macro = defined(text);
    const char *found = "";
    array_each (parameter, &macro->parameters) say(&found, text_as_string(*parameter));
    if (macro->has_parameters) found = format("(%s) third:%d", found, macro_receiver(macro, 2));
    say(&found, spell(macro_code(macro)->tokens, (Range){0, macro_code(macro)->count}));
    return found;
}

static const char *nature(const char *text) {
    const Macro *macro = defined(text);
    const char *found = macro_alias(macro) >= 0 ? "alias" : "";
    say(&found, macro_precedes_statement(macro) ? "precedes" : "");
    say(&found, macro_is_unbalanced(macro) ? "unbalanced" : "");
    return found;
}

ROWS(parameters_touch_the_name, parts,
     {
         {"M", ""},
         {"M (a) b", "( a ) b"},
         {"M/**/(a) b", "( a ) b"},
         {"M\\\n(a) b", "(a) third:-1 b"},
         {"M(a, b, c)", "(a b c) third:2"},
         {"M(a, ...) g(a, ##__VA_ARGS__)", "(a __VA_ARGS__) third:1 g ( a , __VA_ARGS__ )"},
         {"M(rest...) rest", "(rest) third:0 rest"},
         {"M(a) cuda ## a ## Async(#a)", "(a) third:-1 cuda##a##Async ( # )"},
     })

ROWS(a_body_has_a_shape, nature,
     {
         {"M", ""},
         {"M ::n::cudaFree", "alias"},
         {"M *p", ""},
         {"M g(a)", ""},
         {"M do { a; } while (0);", "precedes"},
         {"M for (;;)", "precedes"},
         {"M _Pragma(\"unroll\")", "precedes"},
         {"M if (a) {", "precedes unbalanced"},
         {"M a)", "unbalanced"},
     })

Suite *macro_suite(void) {
    return SUITE_OF("macro", parameters_touch_the_name, a_body_has_a_shape);
}
