// Which definitions of a macro can be in force at a place.
#include "sample.h"

// The bodies of those at the mark, the earliest first.
static const char *macros(const char *text) {
    Sample sample = sample_of(text);
    Marked at = sample_token(&sample);
    const Token *name = &at.code->tokens[at.token];
    InForce in_force = name->macro ? definitions_at(&test_arena, sample.scope, name->symbol,
                                                    ANYWHERE, name->macro->condition)
                                   : definitions_at(&test_arena, sample.scope, name->symbol,
                                                    name->begin, name->arm->condition);

    const char *found = "";
    for (size_t i = in_force.possible.count; i-- > 0;)
        say(&found, spell(in_force.possible.items[i].macro->body.items, (Range){0, 1}));
    return found;
}

ROWS(a_macro_is_in_force_from_its_definition_to_its_end, macros,
     {
         {"@M;\n#define M 1", ""},
         {"#define M 1\n#undef M\n@M;", ""},
         {"#define M 1\n#if A\n#undef M\n#endif\n@M;", "1"},
         {"#define M 1\n#define M 2\n@M;\n#undef M", "2"},
         {"#if A\n#define M 1\n#else\n#define M 2\n#endif\n@M;", "1 2"},
         {"#if A\n#define M 1\n#else\n#define M 2\n#endif\n#ifndef A\n@M;\n#endif", "2"},
         {"#define N @M\n#define M 1", "1"},
     })

ROWS(a_file_sees_its_includes_and_then_its_includers, macros,
     {
         {"#include \"b.h\"\n@M;\n//// b.h\n#include \"c.h\"\n//// c.h\n#include \"b.h\"\n#define "
          "M 1",
          "1"},
         {"@M;\n//// b.h\n#define M 1", ""},
         {"//// b.h\n@M;\n//// a.cu\n#define M 1\n#include \"b.h\"", "1"},
         {"//// b.h\n#define M 2\n@M;\n//// a.cu\n#define M 1\n#include \"b.h\"", "2"},
     })

ROWS(a_fallback_gives_way_to_an_earlier_definition, macros,
     {
         {"#ifndef M\n#define M 2\n#endif\n@M;", "2"},
         {"#define M 1\n#ifndef M\n#define M 2\n#endif\n@M;", "1"},
     })

Suite *lookup_suite(void) {
    return SUITE_OF("lookup", a_macro_is_in_force_from_its_definition_to_its_end,
                    a_file_sees_its_includes_and_then_its_includers,
                    a_fallback_gives_way_to_an_earlier_definition);
}
