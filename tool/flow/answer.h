// Calls whose failure the program takes as an answer: it goes by what they leave in their outputs.
#ifndef CUFIX_FLOW_ANSWER_H
#define CUFIX_FLOW_ANSWER_H

#include "syntax/expression.h"
#include "syntax/variable.h"

typedef struct {
    bool is_tested;   // next, for null, zero or its preset value
    bool is_returned; // next, so that a caller may test it
    bool is_callers;  // it is a parameter, and points into the caller
} Outputs;

// Of the arguments that are spelled `&output`, and of an allocation's first however it is spelled.
Outputs outputs_of(const Code *code, Call call, bool is_allocation);

// Whether the pointer that a call returns is next tested for null.
bool result_is_tested(const Code *code, Call call);

#endif
