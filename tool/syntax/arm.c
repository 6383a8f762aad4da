// Questions about #if arms.
#include "syntax/arm.h"

uint64_t subject_extend(uint64_t subject, Text word) {
    return (subject * 31) + text_hash(word);
}

bool arm_tests(const Arm *arm, Text name, bool holds) {
    return arm->test.subject == subject_extend(1, name) && arm->test.holds == holds;
}

const Arm *arm_parent(const Arm *arm) {
    return arm->conditional ? arm->conditional->parent : NULL;
}

bool arm_encloses(const Arm *outer, const Arm *inner) {
    while (inner && inner != outer) inner = arm_parent(inner);
    return inner != NULL;
}

bool arm_is_optional(const Arm *arm) {
    while (arm->conditional && arm->certain) arm = arm_parent(arm);
    return arm->conditional != NULL;
}

bool arm_is_skipped_by_rtc(const Arm *arm) {
    while (arm && !arm->skipped_by_rtc) arm = arm_parent(arm);
    return arm != NULL;
}

int arm_facts(const Arm *arm, Fact facts[FACT_LIMIT]) {
    int count = 0;
    for (; arm->conditional; arm = arm_parent(arm))
        for (const Arm *tested = arm; tested && !arm->certain && count < FACT_LIMIT;
             tested = tested->previous) {
            if (!tested->test.subject || tested->dead) continue;
            facts[count] = tested->test;
            facts[count++].holds = tested->test.holds == (tested == arm);
        }
    return count;
}

bool arms_exclude(const Arm *a, const Arm *b) {
    Fact first[FACT_LIMIT];
    Fact second[FACT_LIMIT];
    int first_count = a == b ? 0 : arm_facts(a, first);
    int second_count = first_count ? arm_facts(b, second) : 0;
    for (int i = 0; i < first_count; i++)
        for (int j = 0; j < second_count; j++)
            if (first[i].subject == second[j].subject && first[i].holds != second[j].holds)
                return true;
    return false;
}
