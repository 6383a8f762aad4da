// What runs next.
#include "sample.h"

// The first expressions that control reaches from a statement, in the order of its edges.
static void add_next(const char **found, const Statement *statement) {
    array_each (each, &statement->next) {
        const Statement *next = *each;
        if (next->kind == STATEMENT_EXIT || next->kind == STATEMENT_LEAVE)
            say(found, next->kind == STATEMENT_EXIT ? "EXIT" : "LEAVE");
        else if (next->kind <= STATEMENT_THROW && next->range.begin < next->range.end)
            say(found, text_as_string(next->body->code->tokens[next->range.begin].text));
        else if (each == statement->next.items || each[-1] != next)
            add_next(found, next);
    }
}

static const char *successors(const char *text) {
    Sample sample = sample_in_function(text);
    Marked at = sample_token(&sample);
    const char *found = "";
    add_next(&found, at.code->tokens[at.token].statement);
    return found;
}

ROWS(branches_and_loops, successors,
     {
         {"@a; { ; b; }", "b"},
         {"if (@a) b; else c;", "b c"},
         {"if (a) @b; else c; d;", "d"},
         {"@a; if (b; c) d;", "b"},
         {"while (@a) b;", "b EXIT"},
         {"for (a; b; c) @d;", "c"},
         {"for (a; b; @c) d;", "b"},
         {"for (;;) { a; @b; } c;", "a"},
         {"@a; do b; while (c);", "b"},
         {"do a; while (@0); b;", "b b"},
         {"while (@true) a; b;", "a a"},
         {"if (@0) a; b;", "a b"},
         {"try { @a; } catch (...) { b; } c;", "c"},
         {"try { a; } catch (...) { @b; } c;", "c"},
         {"@a;\n#if A\nb;\n#endif\nc;", "b c"},
     })

ROWS(switches, successors,
     {
         {"switch (@a) { case 1: b; case 2: c; } d;", "b c d"},
         {"switch (@a) { case 1: b; default: c; } d;", "b c"},
         {"switch (@a) { case 1: switch (b) { default: c; } } d;", "b d"},
         {"switch (a) { case 1: @b; case 2: c; }", "c"},
         {"while (a) { switch (b) { case 1: @c; break; } d; }", "d"},
         {"while (a) { switch (b) { case 1: @c; continue; } d; }", "a"},
     })

ROWS(jumps, successors,
     {
         {"while (a) { while (b) { @c; break; } d; }", "d"},
         {"@a; goto out; b; out: c;", "c"},
         {"@a; goto elsewhere;", "LEAVE"},
         {"@return; a;", "EXIT"},
         {"@throw a; b;", ""},
         {"g([] { @return; }); a;", "EXIT"},
         {"#define M a; @return; b$", "LEAVE"},
         {"#define M @a; break; b$", "LEAVE"},
     })

Suite *control_flow_suite(void) {
    return SUITE_OF("control_flow", branches_and_loops, switches, jumps);
}
