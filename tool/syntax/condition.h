// What a build must be like to compile some code, as its #if directives say.
#ifndef CUFIX_SYNTAX_CONDITION_H
#define CUFIX_SYNTAX_CONDITION_H

#include "syntax/token.h"

// The expression of an #if. Equal texts share one Test.
typedef struct Test {
    enum { TEST_DEFINED, TEST_VALUE, TEST_NOT, TEST_AND, TEST_OR } kind;
    const struct Test *left, *right;

    // Of the first two kinds. `#ifdef X` and `#if X` have one subject.
    const Symbol *subject;
    Symbol *name;           // `X` in `defined(X)`, `X` and `X >= 2`; else NULL
    const Symbol *relation; // ">=" there; else NULL
    long number;
    bool is_defined_above; // the test's own file has defined the name, under no condition
} Test;

// A list of facts, the innermost first. NULL holds in every build. Equal lists share one address.
typedef struct Condition {
    const Test *test;
    bool holds;
    int depth;
    const struct Condition *outer;
} Condition;

typedef enum { TRUTH_NO, TRUTH_MAYBE, TRUTH_YES } Truth;

Truth truth_negated(Truth truth);

// What is known of a build.
typedef struct {
    const Condition *given, *also_given;
    const Map *defaults; // from a Test to its Truth where no option is set; NULL for any build
} Build;

// `is_defined_test` is for #ifdef and #ifndef.
const Test *test_read(SymbolTable *table, const Token *tokens, int count, bool is_defined_test);

const Condition *condition_with(SymbolTable *table, const Condition *outer, const Test *test,
                                bool holds);

// `first`, with the facts of `second` that neither it nor `known` implies.
const Condition *condition_and(SymbolTable *table, const Condition *first, const Condition *second,
                               const Condition *known);

// The outer facts that both have.
const Condition *condition_common(const Condition *a, const Condition *b);

Truth condition_truth(const Condition *condition, Build build);

// Whether no build meets both.
bool conditions_exclude(const Condition *a, const Condition *b);

// Whether every build that meets `given` meets the condition.
bool condition_follows(const Condition *condition, const Condition *given);

#endif
