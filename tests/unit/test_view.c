// Together the views of a file hold every live #if arm.
#include "sample.h"
#include "syntax/view.h"

static const char *views(const char *text) {
    const Unit *unit = sample_of(text).unit;
    const char *found = "";
    array_each (view, &unit->views) {
        say(&found, *found ? "|" : "");
        say(&found, spell((*view)->tokens, (Range){0, (*view)->count}));
    }
    return found;
}

ROWS(whole_statements_stay_in_one_view, views,
     {
         {"#if A\na;\n#else\nb;\n#endif\nc;", "<# a ; #> <# b ; #> c ;"},
         {"#if A\na;\n#endif", "<# a ; #> <# #>"},
         {"#if 0\na;\n#else\nb;\n#endif", "b ;"},
         {"a(\n#if A\n#define B\n#endif\n);", "a ( ) ;"},
         {"case 1:\n#if A\na;\n#endif", "case 1 : <# a ; #> <# #>"},
     })

ROWS(any_other_arm_gets_a_view, views,
     {
         {"f(\n#if A\na\n#elif B\nb\n#endif\n);", "f ( a ) ; | f ( b ) ; | f ( ) ;"},
         {"if (x)\n#if A\na;\n#else\nb;\n#endif", "if ( x ) a ; | if ( x ) b ;"},
         {"#if A\nif (x) a;\n#endif\nelse b;", "if ( x ) a ; else b ; | else b ;"},
         {"#ifdef A\n{\n#endif\na;\n#ifndef A\n#else\n}\n#endif", "{ a ; } | a ;"},
     })

START_TEST(arms_past_the_limit_are_flaws) {
    const char *text = "f(\n#if A\na\n";
    for (int i = 0; i < VIEW_LIMIT; i++) text = format("%s#elif B%d\nb\n", text, i);
    const Unit *unit = sample_of(format("%s#endif\n);", text)).unit;
    ck_assert_uint_eq(unit->views.count, VIEW_LIMIT);
    ck_assert_uint_eq(unit->layout.flaws.count, 1);
    ck_assert_uint_eq(unit->layout.flaws.items[0].begin, strlen(text) - strlen("b\n"));
}
END_TEST

Suite *view_suite(void) {
    return SUITE_OF("view", whole_statements_stay_in_one_view, any_other_arm_gets_a_view,
                    arms_past_the_limit_are_flaws);
}
