// The preprocessor for the project's own macros.
#include "sample.h"
#include "syntax/parse.h"

static Expanded expanded_in(const Sample *sample) {
    const Code *view = sample->unit->views.items[0];
    Chooser chooser = {.arena = &test_arena,
                       .scope = sample->scope,
                       .met = arena_new(&test_arena, Alternatives, 1)};
    return expand(&test_arena, &chooser, view->tokens, (size_t)view->count, NULL);
}

// The expander does not spell out a string that `#` makes.
static const char *expansion(const char *text) {
    Sample sample = sample_of(text);
    Expanded expanded = expanded_in(&sample);
    if (expanded.limit) return format("limit at %.*s", TEXT_ARG(expanded.limit->text));
    return spell(expanded.run.items, (Range){CODE_PADDING, (int)expanded.run.count});
}

// Of a body that is read without a use.
static const char *alone(const char *text) {
    Sample sample = sample_of(text);
    const char *found = "";
    for (Variants each = sample_variants(&sample); variants_next(&each);)
        say(&found, spell(each.current.code->tokens, (Range){0, each.current.code->count}));
    return found;
}

// Where the expansion's `g(...)` is spelled, which is where a wrapper would go.
static const char *spelling(const char *text) {
    Sample sample = sample_of(text);
    const Code *code = code_parse(&test_arena, expanded_in(&sample).run, BODY_FILE);
    int name = 0;
    while (name < code->count && !token_is(&code->tokens[name], "g")) name++;
    ck_assert_int_lt(name, code->count);

    Location location = span_locate(code, (Range){name, token_skip(code->tokens, name + 1)});
    Spelling spelled = location.spelling;
    const char *found = text_as_string(text_slice(sample.source.text, spelled.begin, spelled.end));
    say(&found, spelled.home ? format("in %s", spelled.home->name->text.bytes) : "");
    say(&found, location.is_exact ? "" : "and more");
    return found;
}

ROWS(arguments_replace_parameters, expansion,
     {
         {"#define M 1 + 2\nM M", "1 + 2 1 + 2"},
         {"#define M\na M b", "a b"},
         {"#define M(a, b) b a b\nM(1, 2)", "2 1 2"},
         {"#define M(a, b) [a] [b]\nM((1, 2), )", "[ ( 1 , 2 ) ] [ ]"},
         {"#define M(a, b) [a] [b]\nM(T<1, 2>)", "[ T < 1 ] [ 2 > ]"},
         {"#define M() 1\nM() M\n() M;", "1 1 M ;"},
         {"#define M(a) a\nM(1", "M ( 1"},
         {"#define M(a) (a)\nM(M(1))", "( ( 1 ) )"},
         {"M\n#define M 1\nM\n#undef M\nM", "M 1 M"},
     })

ROWS(a_replacement_is_read_again_with_what_follows, expansion,
     {
         {"#define M N\n#define N(a) [a]\nM(1)", "[ 1 ]"},
         {"#define CALL(f, list) f list\n#define N(a, b) b a\nCALL(N, (1, 2))", "2 1"},
         {"#define PAIR 1, 2\n#define N(a, b) b\n#define M(a) N(a)\nM(PAIR)", "2"},
         {"#define OPEN N(1\n#define N(a) [a]\nOPEN + 2)", "[ 1 + 2 ]"},
         {"#define M _Pragma(\"unroll\") a\nM", "a"},
     })

ROWS(operands_of_hashes_are_not_expanded, expansion,
     {
         {"#define M(a) puts(#a)\nM(g(1))", "puts ( \"\" )"},
         {"#define M(a) cuda##a##Async\nM(Free)", "cudaFreeAsync"},
         {"#define M(a, b) a##b\nM(x y, z w)", "x yz w"},
         {"#define M(a, b) [a##b]\nM(, y) M(x, ) M(, )", "[ y ] [ x ] [ ]"},
         {"#define M(a, b, c) a##b##c\nM(x, , z)", "xz"},
         {"#define M(a) a##=\nM(+)", "+="},
         {"#define X 1\n#define M(a) a##2\n#define N(a) M(a)\nM(X) N(X)", "X2 12"},
         {"#define XY 1\n#define M(a) a##Y\nM(X)", "1"},
     })

ROWS(the_last_parameter_may_take_the_rest, expansion,
     {
         {"#define M(...) g(__VA_ARGS__)\nM() M(1, 2)", "g ( ) g ( 1 , 2 )"},
         {"#define M(a, rest...) rest a\nM(1, 2, 3) M(4)", "2 , 3 1 4"},
         {"#define M(a, ...) g(a, ##__VA_ARGS__)\nM(1) M(1, 2)", "g ( 1 ) g ( 1 , 2 )"},
         {"#define M(a, ...) g(a __VA_OPT__(,) __VA_ARGS__)\nM(1) M(1, 2)", "g ( 1 ) g ( 1 , 2 )"},
         {"#define THIRD(a, b, c, ...) c\n#define COUNT(...) THIRD(__VA_ARGS__, 2, 1)\nCOUNT(x) "
          "COUNT(x, y)",
          "1 2"},
     })

// The last two are the examples of the C standard.
ROWS(a_macro_is_not_expanded_within_itself, expansion,
     {
         {"#define M M + 1\nM", "M + 1"},
         {"#define M N\n#define N M\nM N", "M N"},
         {"#define M(a) M(a, 0)\nM(M(1))", "M ( M ( 1 , 0 ) , 0 )"},
         {"#define M M + 1\n#define SAME(a) a\nSAME(SAME(M))", "M + 1"},
         {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
         {"#define x 2\n#define f(a) f(x * (a))\n#define g f\n#define z z[0]\n#define t(a) a\n"
          "f(f(z)) % t(t(g)(0) + t)(1)",
          "f ( 2 * ( f ( 2 * ( z [ 0 ] ) ) ) ) % f ( 2 * ( 0 ) ) + t ( 1 )"},
     })

ROWS(a_body_read_alone_keeps_its_own_names, alone,
     {
         {"#define M 1\n#define N(M) @M", "M"},
         {"#define M @M + 1", "M + 1"},
         {"#define N @M\n#define M 1", "1"},
     })

ROWS(each_token_remembers_where_it_is_spelled, spelling,
     {
         {"#define M(a) { a; }\nM(g(1))", "g(1)"},
         {"#define M(a) { g(a); }\nM(1)", "g(a) in M"},
         {"#define F g\nF(1);", "F(1)"},
         {"#define M(f) { f(1); }\nM(g)", "f(1) in M"},
         {"#define F h(); g\nF(1);", "F(1) and more"},
     })

static const char *nested(const char *name, int depth) {
    const char *text = "cuInit(0)";
    for (int i = 0; i < depth; i++) text = format("%s(%s)", name, text);
    return expansion(format("#define SAME(a) a\n#define TWICE(a) a a\n%s", text));
}

START_TEST(a_bound_that_is_reached_is_named) {
    ck_assert_str_eq(nested("SAME", 100), "cuInit ( 0 )");
    ck_assert_str_eq(nested("SAME", EXPANSION_DEPTH_LIMIT + 1), "limit at SAME");
    ck_assert_str_eq(nested("TWICE", 40), "limit at TWICE");
}
END_TEST

START_TEST(a_large_macro_is_expanded_only_for_cuda) {
    const char *body = memset(arena_alloc(&test_arena, LARGE_MACRO + 1), ';', LARGE_MACRO);
    ck_assert_str_eq(expansion(format("#define M(a) a %s\nM(g())", body)), "M ( g ( ) )");
    ck_assert(text_starts_with(text_of(expansion(format("#define M(a) a %s\nM(cuInit(0))", body))),
                               "cuInit ( 0 ) ;"));
}
END_TEST

Suite *expand_suite(void) {
    return SUITE_OF("expand", arguments_replace_parameters,
                    a_replacement_is_read_again_with_what_follows,
                    operands_of_hashes_are_not_expanded, the_last_parameter_may_take_the_rest,
                    a_macro_is_not_expanded_within_itself, a_body_read_alone_keeps_its_own_names,
                    each_token_remembers_where_it_is_spelled, a_bound_that_is_reached_is_named,
                    a_large_macro_is_expanded_only_for_cuda);
}
