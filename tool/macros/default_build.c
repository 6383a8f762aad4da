// Evaluates each test of an #if by the definitions in sight.
#include "macros/default_build.h"

#include "macros/lookup.h"
#include "macros/outside.h"

static Truth truth_of(bool holds) {
    return holds ? TRUTH_YES : TRUTH_NO;
}

static Truth compare_value(const Test *test, long value) {
    if (!test->relation) return truth_of(value != 0);

    const char *relation = test->relation->text.bytes;
    if (value == test->number) return truth_of(relation[1] == '=' && relation[0] != '!');
    return truth_of(relation[0] == '!' || relation[0] == (value < test->number ? '<' : '>'));
}

// `macro` is NULL where the name is not defined.
static Truth truth_with(const Test *test, const Macro *macro) {
    bool is_defined = macro && !macro->is_undefinition;
    if (test->kind == TEST_DEFINED) return truth_of(is_defined);
    if (!is_defined) return compare_value(test, 0);
    if (macro->body.count != 1) return TRUTH_MAYBE;

    const Token *value = macro->body.items;
    if (token_among(value, "true false")) return compare_value(test, token_is(value, "true"));
    return value->kind == TOKEN_LITERAL ? compare_value(test, strtol(value->text.bytes, NULL, 0))
                                        : TRUTH_MAYBE;
}

static Truth truth_of_name(Scope *scope, const Test *test) {
    const Definitions *all = definitions_of(scope, test->name);
    bool is_known = false;
    Truth outside = outside_default(scope->file, test->name, &is_known);
    if (is_known && (!all->count || outside != TRUTH_MAYBE))
        return test->relation ? TRUTH_MAYBE : outside;

    Truth truth = truth_with(test, NULL);
    array_each (each, all) {
        Truth is_met = default_truth(scope, each->condition, NULL);
        if (each->way->is_borrowed && is_met == TRUTH_YES) is_met = TRUTH_MAYBE;

        // A build that reaches the test has included its file, whatever that took.
        if (test->is_defined_above && !each->macro->condition) is_met = TRUTH_YES;

        Truth then = truth_with(test, each->macro);
        if (is_met == TRUTH_YES) truth = then;
        if (is_met == TRUTH_MAYBE && then != truth) truth = TRUTH_MAYBE;
    }
    return truth;
}

static void evaluate(Scope *scope, const Test *test) {
    if (test->left) evaluate(scope, test->left);
    if (test->right) evaluate(scope, test->right);
    if (!test->name || map_get(&scope->file->defaults, MAP_KEY(test))) return;

    Truth *truth = map_entry(&scope->project->arena, &scope->file->defaults, MAP_KEY(test), Truth);
    *truth = TRUTH_MAYBE; // for a definition that depends on itself
    *truth = truth_of_name(scope, test);
}

const Map *default_build_for(Scope *scope, const Condition *condition) {
    for (; condition; condition = condition->outer) evaluate(scope, condition->test);
    return &scope->file->defaults;
}

Truth default_truth(Scope *scope, const Condition *condition, const Condition *given) {
    return condition_truth(condition, (Build){given, NULL, default_build_for(scope, condition)});
}
