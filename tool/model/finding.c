// Names of the rules.
#include "model/finding.h"

const char *rule_name(Rule rule) {
    static const char *const names[RULE_COUNT] = {
        "unchecked-call",    "unchecked-launch", "unread-status",
        "assert-only-check", "not-analysed",     "unused-suppression",
    };
    return names[rule];
}

Rule rule_named(Text name) {
    int rule = 0;
    while (rule < RULE_COUNT && !text_is(name, rule_name((Rule)rule))) rule++;
    return (Rule)rule;
}
