// The #if structure of a file.
#ifndef CUFIX_SYNTAX_ARM_H
#define CUFIX_SYNTAX_ARM_H

#include "syntax/condition.h"

typedef struct Conditional Conditional;

// The file itself is an arm without a conditional. A missing #else is an empty arm.
struct Arm {
    Conditional *conditional;
    Arm *next;                  // in the same conditional
    Conditional *children;      // the first conditional inside
    const Test *test;           // NULL for #else
    bool holds;                 // false for #ifndef
    const Condition *condition; // of the builds that compile it
    Range tokens;
    bool dead;           // no build compiles it: `#if 0`
    bool certain;        // every build that reaches the conditional takes it: `#if 1`, a guard
    bool skipped_by_rtc; // NVRTC does not compile it, by its own test or one around it
    bool seen;           // a view holds it
};

struct Conditional {
    Arm *parent;
    Arm *first;
    Conditional *next; // in the same arm
    Range tokens;
    uint32_t offset; // of its #if
    bool whole;      // it stands between statements, and each arm holds whole statements

    // While reading: of the arms so far.
    const Condition *none_taken;
    bool has_live_arm, is_decided;
};

// The arm around this one, or NULL.
static inline const Arm *arm_parent(const Arm *arm) {
    return arm->conditional ? arm->conditional->parent : NULL;
}

static inline bool arm_encloses(const Arm *outer, const Arm *inner) {
    while (inner && inner != outer) inner = arm_parent(inner);
    return inner != NULL;
}

// Whether some build of the file leaves the arm out.
static inline bool arm_is_optional(const Arm *arm) {
    while (arm->conditional && arm->certain) arm = arm_parent(arm);
    return arm->conditional != NULL;
}

#endif
