// The suppression comments are judged last, once it is known which of them have been used.
#include "rules/registry.h"

#include "sites/suppression.h"

static const RuleDefinition *const definitions[RULE_COUNT] = {
#define RULE(name) &rule_##name,
#include "rules/rules.inc"
#undef RULE
};

const char *rule_name(Rule rule) {
    return definitions[rule]->name;
}

Rule rule_named(Text name) {
    int rule = 0;
    while (rule < RULE_COUNT && !text_is(name, definitions[rule]->name)) rule++;
    return (Rule)rule;
}

Strings rule_names(Arena *arena) {
    Strings names = {0};
    for (int rule = 0; rule < RULE_COUNT; rule++)
        array_push(arena, &names, definitions[rule]->name);
    return names;
}

static void judge_all(Arena *arena, const Sites *sites, const Settings *settings,
                      Suppressions *comments, Judgements *all) {
    array_each (site, sites)
        for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
            Verdict verdict = definitions[rule]->judge(arena, site, settings);
            if (!verdict.message) continue;

            bool is_suppressed = (comments && suppressions_apply(comments, site, rule)) ||
                                 (settings->ignored >> rule & 1U);
            array_push(arena, all, (Judgement){*site, (Rule)rule, verdict, is_suppressed});
        }
}

static int compare_judgements(const void *a, const void *b) {
    const Judgement *first = a;
    const Judgement *second = b;
    if (first->site.begin != second->site.begin)
        return first->site.begin < second->site.begin ? -1 : 1;
    return (int)first->rule - (int)second->rule;
}

Judgements rules_run(Arena *arena, const Unit *unit, const Sites *sites, const Settings *settings) {
    Strings names = rule_names(arena);
    Suppressions *comments = suppressions_read(arena, unit, &names);
    Judgements all = {0};
    judge_all(arena, sites, settings, comments, &all);

    Sites comment_sites = suppressions_as_sites(comments, RULE_unused_suppression);
    judge_all(arena, &comment_sites, settings, NULL, &all);
    array_sort(&all, compare_judgements);
    return all;
}
