// Tokens become a tree of statements.
#include "sample.h"

// An expression is its first token and any nested bodies; the others are their kind and parts.
static const char *shape(const Statement *list) {
    const char *found = "";
    for (const Statement *each = list; each; each = each->sibling) {
        const Code *code = each->body->code;
        const char *parts = "";
        array_each (body, &code->bodies)
            if ((*body)->host == each)
                say(&parts, format("%s{%s}",
                                   bit_names(1U << (*body)->kind,
                                             "file macro function lambda argument value"),
                                   shape((*body)->root->inner)));
        const Statement *children[] = {each->start, each->test, each->step, each->inner,
                                       each->other};
        for (size_t i = 0; i < COUNT_OF(children); i++) say(&parts, shape(children[i]));
        const char *name = text_as_string(code->tokens[each->range.begin].text);
        if (each->kind > STATEMENT_THROW)
            name = bit_names(
                1U << (unsigned)(each->kind - STATEMENT_BLOCK),
                "BLOCK IF LOOP DO SWITCH TRY CATCH ARMS ARM LABEL CASE GOTO BREAK CONTINUE STRAY");
        else if (each->range.begin == each->range.end)
            name = "-";
        say(&found, *parts ? format("%s(%s)", name, parts) : name);
    }
    return found;
}

static const char *in_function(const char *text) {
    Sample sample = sample_in_function(text);
    return shape(sample_code(&sample)->bodies.items[1]->root->inner);
}

static const char *in_file(const char *text) {
    Sample sample = sample_of(text);
    return shape(sample_code(&sample)->bodies.items[0]->root->inner);
}

ROWS(control_statements_hold_their_parts, in_function,
     {
         {"if (a) if (b) c; else d; e;", "IF(a IF(b c d)) e"},
         {"if constexpr (a; b) [[likely]] { c; }", "IF(a b BLOCK(c))"},
         {"for (a; b; c) d; for (;;) break;", "LOOP(a b c d) LOOP(- - - BREAK)"},
         {"for (auto x : v) continue;", "LOOP(auto CONTINUE)"},
         {"do a; while (b); c;", "DO(b a) c"},
         {"switch (a) { case N::b: c; default: ; }", "SWITCH(a BLOCK(CASE c CASE BLOCK))"},
         {"if (a) out: b; goto out;", "IF(a LABEL(b)) GOTO"},
         {"try { a; } catch (E e) { b; } catch (...) { throw; }",
          "TRY(BLOCK(a) CATCH(BLOCK(b)) CATCH(BLOCK(throw)))"},
         {"#if A\na;\n#else\nb;\n#endif\nc;", "ARMS(ARM(a) ARM(b)) c"},
     })

ROWS(statements_nest_in_expressions, in_function,
     {
         {"g([&](int) mutable -> T { a; }, b);", "g(lambda{a})"},
         {"x = ({ a; b; });", "x(value{a b})"},
         {"TIME(name, a; b;);", "TIME(argument{a b})"},
         {"int v[2]{1, 2}; T t{a}; return {b};", "int T return"},
     })

ROWS(macros_need_no_semicolon, in_function,
     {
         {"M(x) a; NO\nb;", "M a NO b"},
         {"EACH(x) { a; } b;", "LOOP(EACH BLOCK(a)) b"},
         {"M(x) if (a) b;", "M IF(a b)"},
         {"T x; DIM3 y;", "T DIM3"},
     })

ROWS(definitions_are_told_by_their_shape, in_file,
     {
         {"namespace n { void f() { a; } }", "namespace(void(function{a}))"},
         {"extern \"C\" { int f(); }", "extern(int)"},
         {"struct S : B { public: S() : x{1}, y(2) { a; } };",
          "struct(LABEL S(function{a})) BLOCK"},
         {"template <class T = int> auto f() -> T { a; }", "template(function{a})"},
         {"struct S *make() { a; }", "struct(function{a})"},
         {"bool operator==(S a) { b; }", "bool(function{b})"},
         {"TEST(a, b) { c; }", "TEST(function{c})"},
         {"int v[] = {1, 2}; }", "int STRAY"},
     })

static const char *nested(const char *piece, size_t count) {
    char *text = arena_alloc(&test_arena, strlen(piece) * count + 1);
    for (char *end = text; count; count--) end = stpcpy(end, piece);

    Sample sample = sample_in_function(text);
    return sample.unit->error ? sample.unit->error : sample_code(&sample)->error;
}

START_TEST(nesting_has_a_limit) {
    const char *pieces[] = {"(", "{", "if (a) b; else ", "do ", "#if A\n"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        ck_assert_pstr_eq(nested(pieces[i], NESTING_LIMIT - 10), NULL);
        ck_assert_pstr_eq(nested(pieces[i], 10000), NESTING_ERROR);
    }
}
END_TEST

Suite *parse_suite(void) {
    return SUITE_OF("parse", control_statements_hold_their_parts, statements_nest_in_expressions,
                    macros_need_no_semicolon, definitions_are_told_by_their_shape,
                    nesting_has_a_limit);
}
