// Equations over sets of bits reach their least fixed point.
#include "flow/solver.h"
#include "rows.h"

// Its value is its own bits and those of its inputs.
typedef struct Unknown {
    Cell cell;
    Array(struct Unknown *) inputs;
    unsigned own;
    int evaluations;
} Unknown;

static Solver solver;

static unsigned value_of(Unknown *unknown);

static unsigned union_of_inputs(void *subject, const Condition *context) {
    (void)context;
    Unknown *unknown = subject;
    unknown->evaluations++;

    unsigned value = unknown->own;
    array_each (input, &unknown->inputs) value |= value_of(*input);
    return value;
}

static unsigned value_of(Unknown *unknown) {
    return solver_ask(&solver, &unknown->cell, union_of_inputs, unknown, NULL);
}

// "ab bc" says that a asks for b, and b for c. Each has a bit of its own. The result has the bits
// of each, which must not depend on the one that is asked for first.
static const char *solution(const char *edges) {
    enum { COUNT = 4 };
    const char *agreed = NULL;
    for (size_t first = 0; first < COUNT; first++) {
        Unknown all[COUNT] = {{.own = 1}, {.own = 2}, {.own = 4}, {.own = 8}};
        for (const char *edge = edges; *edge; edge += edge[2] ? 3 : 2)
            array_push(&test_arena, &all[edge[0] - 'a'].inputs, &all[edge[1] - 'a']);
        value_of(&all[first]);

        const char *found = "";
        for (size_t i = 0; i < COUNT; i++)
            say(&found, format("(%s)", bit_names(value_of(&all[i]), "a b c d")));
        if (agreed) ck_assert_str_eq(found, agreed);
        agreed = found;
    }
    return agreed;
}

ROWS(recursion_has_one_answer, solution,
     {
         {"", "(a) (b) (c) (d)"},
         {"ab ac bd cd", "(a b c d) (b d) (c d) (d)"},
         {"aa", "(a) (b) (c) (d)"},
         {"ab ba", "(a b) (a b) (c) (d)"},
         {"ab bc cb cd", "(a b c d) (b c d) (b c d) (d)"},
         {"ab ba bc cd dc", "(a b c d) (a b c d) (c d) (c d)"},
     })

START_TEST(a_long_cycle_needs_no_stack_and_linear_time) {
    enum { LENGTH = 200000 };
    Unknown *ring = arena_new(&test_arena, Unknown, LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        array_push(&test_arena, &ring[i].inputs, &ring[(i + 1) % LENGTH]);
    ring[LENGTH - 1].own = 1;
    ck_assert_uint_eq(value_of(ring), 1);

    int evaluations = 0;
    for (size_t i = 0; i < LENGTH; i++) evaluations += ring[i].evaluations;
    ck_assert_int_le(evaluations, 3 * (intmax_t)LENGTH);
}
END_TEST

START_TEST(only_what_is_asked_for_is_solved_and_only_once) {
    Unknown leaf = {.own = 1};
    Unknown root = {0};
    array_push(&test_arena, &root.inputs, &leaf);

    ck_assert_uint_eq(value_of(&leaf), 1);
    ck_assert(leaf.cell.is_solved && !root.evaluations);
    ck_assert_uint_eq(value_of(&root), 1);
    ck_assert_int_eq(leaf.evaluations, 1);
}
END_TEST

// Asks for its second input only if the first settles without a bit.
static unsigned first_or_else_second(void *subject, const Condition *context) {
    (void)context;
    Unknown *unknown = subject;
    unsigned first = value_of(unknown->inputs.items[0]);
    if (first) return first;

    if (!unknown->own && solver_wait(&solver)) unknown->own = 1;
    return unknown->own ? value_of(unknown->inputs.items[1]) : 0;
}

START_TEST(an_equation_can_wait_before_it_asks_for_more) {
    for (unsigned bit = 0; bit <= 1; bit++) {
        Unknown far = {.own = bit};
        Unknown first = {0};
        Unknown second = {.own = 2};
        Unknown root = {0};
        array_push(&test_arena, &first.inputs, &far);
        array_push(&test_arena, &root.inputs, &first);
        array_push(&test_arena, &root.inputs, &second);

        ck_assert_uint_eq(solver_ask(&solver, &root.cell, first_or_else_second, &root, NULL),
                          bit ? 1 : 2);
        ck_assert_int_eq(second.evaluations, !bit);
    }
}
END_TEST

Suite *solver_suite(void) {
    return SUITE_OF("solver", recursion_has_one_answer, a_long_cycle_needs_no_stack_and_linear_time,
                    only_what_is_asked_for_is_solved_and_only_once,
                    an_equation_can_wait_before_it_asks_for_more);
}
