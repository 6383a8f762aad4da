// The questions that are put to the check of a call, one for each kind of fault. Each is answered
// in a file of its own.
#ifndef CUFIX_CHECKS_INSPECTION_H
#define CUFIX_CHECKS_INSPECTION_H

#include "checks/conduct.h"
#include "checks/fault.h"

typedef struct {
    const Graphs *graphs;
    const Event *call;
    Deeds on_failure; // empty if the call yields no status
} Inspection;

typedef struct {
    FaultKind kind;
    FaultCase variety;
    const Event *call;  // where it is shown, if that is not at the inspected one
    const Symbol *name; // the check, constant, text function or helper that is concerned; or NULL
    Library other;      // that the status is taken for
    Spot cause;         // the definition that is at fault, if any is
    Spot reader;        // where a leftover is read
} Fault;

// The macro whose body spells both the call and the token, if any does.
static inline Spot macro_spelling_both(const Inspection *inspection, int token) {
    Range both = inspection->call->call.range;
    const Macro *home = span_locate(inspection->graphs->code, both).spelling.home;
    if (token < both.begin) both.begin = token;
    if (token >= both.end) both.end = token + 1;

    bool spells_both = span_locate(inspection->graphs->code, both).spelling.home == home;
    return spot_of_macro(spells_both ? home : NULL);
}

#endif
