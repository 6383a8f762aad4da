// The #if structure of a file, and which arms can be compiled together.
#ifndef CUFIX_SYNTAX_ARM_H
#define CUFIX_SYNTAX_ARM_H

#include "model/token.h"

typedef struct Conditional Conditional;

// What a build must be like. `#ifdef X`, `#if defined(X)` and `#if X` share one subject.
typedef struct {
    uint64_t subject;
    bool holds;
    bool shared; // several conditionals of the file test this subject
} Fact;

// The file itself is an arm without a conditional. A missing #else is an empty arm.
struct Arm {
    Conditional *conditional;
    Arm *previous, *next;  // in the same conditional
    Conditional *children; // the first conditional inside
    Fact test;             // the subject is 0 for #else
    Range tokens;
    bool dead;           // no build compiles it: `#if 0`
    bool certain;        // every build that reaches the conditional takes it: `#if 1`, a guard
    bool skipped_by_rtc; // NVRTC does not compile it
    bool seen;           // a view holds it
};

struct Conditional {
    Arm *parent;
    Arm *first;
    Conditional *next; // in the same arm
    Range tokens;
    uint32_t offset;               // of its #if
    bool has_live_arm, is_decided; // while reading: of the arms so far
    bool whole; // it stands between statements, and each arm holds whole statements
};

// A subject starts as 1, and takes in the words of the test one by one.
uint64_t subject_extend(uint64_t subject, Text word);

// Whether the arm's own test is just that this name is, or is not, defined.
bool arm_tests(const Arm *arm, Text name, bool holds);

// The arm around this one, or NULL.
const Arm *arm_parent(const Arm *arm);

bool arm_encloses(const Arm *outer, const Arm *inner);

// Whether some build of the file leaves the arm out.
bool arm_is_optional(const Arm *arm);

// Whether the arm, or one around it, is left out when NVRTC compiles the file.
bool arm_is_skipped_by_rtc(const Arm *arm);

enum { FACT_LIMIT = 32 };

// What holds in every build that compiles the arm, the nearest tests first. Returns the count.
int arm_facts(const Arm *arm, Fact facts[FACT_LIMIT]);

// Whether no build compiles both. They may stand in different files.
bool arms_exclude(const Arm *a, const Arm *b);

#endif
