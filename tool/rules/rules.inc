// One line for each rule: RULE(x) is the RuleDefinition `rule_x`, of rules/x.c. Output keeps this order.
RULE(unchecked_call)
RULE(unchecked_launch)
RULE(unread_status)
RULE(assert_only_check)
RULE(not_analysed)
RULE(unused_suppression)
