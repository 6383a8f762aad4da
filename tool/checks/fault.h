// The ways in which a check can be wrong.
#ifndef CUFIX_CHECKS_FAULT_H
#define CUFIX_CHECKS_FAULT_H

typedef enum {
    FAULT_NONE,
    FAULT_REPETITION,
    FAULT_MISMATCH,
    FAULT_ESCAPE,
    FAULT_LEFTOVER,
    FAULT_INVERSION,
    FAULT_ENDLESS_POLL,
} FaultKind;

// Which case of its kind a fault is.
typedef enum {
    CASE_PLAIN,
    CASE_EVEN_ON_SUCCESS, // a repetition
    CASE_SECOND_READ,     // a repetition, of a read of the last error
    CASE_CONSTANT,        // a mismatch; a plain one is with a check
    CASE_TEXT,            // a mismatch
    CASE_NOEXCEPT,        // an escape; a plain one is from a destructor
} FaultCase;

#endif
