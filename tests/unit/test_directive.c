// Tokens are sorted into code, comments and directives.
#include "sample.h"

static const char *live_code(const char *text) {
    const Tokens *code = &sample_of(text).unit->layout.code;
    return spell(code->items, (Range){0, (int)code->count});
}

static const char *directives(const char *text) {
    const Layout *layout = &sample_of(text).unit->layout;
    const char *found = "";
    array_each (each, &layout->directives)
        say(&found,
            format("%s:%s%.*s:%u-%u",
                   bit_names(1U << each->kind, "include define undef condition pragma other"),
                   each->angled ? "<" : "", TEXT_ARG(each->name), each->begin, each->end));
    return found;
}

static const char *guard(const char *text) {
    return sample_of(text).unit->layout.guard ? "guard" : "";
}

static const char *flaws(const char *text) {
    const Layout *layout = &sample_of(text).unit->layout;
    const char *found = "";
    array_each (flaw, &layout->flaws) say(&found, format("%u: %s", flaw->begin, flaw->cause));
    return found;
}

ROWS(only_arms_that_no_build_takes_are_dead, live_code,
     {
         {"#if A\na\n#elif B\nb\n#else\nc\n#endif", "a b c"},
         {"#if 0\na\n#if B\nb\n#else\nc\n#endif\n#else\nd\n#endif", "d"},
         {"#if 1\na\n#elif B\nb\n#else\nc\n#endif", "a"},
         {"#if A\na\n#elif 1\nb\n#else\nc\n#endif", "a b"},
         {"#if !(0)\na\n#else\nb\n#endif", "a"},
         {"#if 0 && A\na\n#endif", ""},
         {"#if 0 && A || B\na\n#endif", "a"},
         {"#if 0 < A\na\n#endif", "a"},
         {"#if 0\nit's\n#endif\na", "a"},
         {"a # b\n/**/ # define c \\\n d /*\n*/ e\nf // g", "a # b f"},
     })

ROWS(a_directive_runs_to_the_next_line, directives,
     {
         {"#include <a/b.h>\r\n# include \"c.h\" // d\n", "include:<a/b.h:0-18 include:c.h:18-39"},
         {"#define A \\\n\nb", "define:A:0-13"},
         {"#define A \\ \n\nb", "define:A:0-14"},
         {"#undef A /*\n*/\n#pragma once", "undef:A:0-15 pragma:once:15-27"},
         {"#\n#include\n", "other::0-2 include::2-11"},
     })

ROWS(a_guard_holds_all_of_the_code, guard,
     {
         {"// a\n#ifndef G\n#define G\na\n#endif\n", "guard"},
         {"#pragma once\n#if !defined(G)\n#define G 1\na\n#endif\n", "guard"},
         {"#ifndef G\n#define H\na\n#endif\n", ""},
         {"#ifdef G\n#define G\na\n#endif\n", ""},
         {"#ifndef G\n#define G\n#endif\na\n", ""},
         {"#ifndef G\n#define G\n#else\n#define H\n#endif\n", ""},
     })

ROWS(broken_structure_is_named, flaws,
     {
         {"#if A\n#else\n#endif /**/", ""},
         {"a\n#if A\nb", "2: this #if has no #endif"},
         {"a\n#endif", "2: this directive has no #if"},
         {"a /* b", "2: this comment is never closed"},
         {"a /*/", "2: this comment is never closed"},
     })

Suite *directive_suite(void) {
    return SUITE_OF("directive", only_arms_that_no_build_takes_are_dead,
                    a_directive_runs_to_the_next_line, a_guard_holds_all_of_the_code,
                    broken_structure_is_named);
}
