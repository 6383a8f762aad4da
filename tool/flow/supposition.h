// What an expression comes to, supposing that one call has returned a certain status.
#ifndef CUFIX_FLOW_SUPPOSITION_H
#define CUFIX_FLOW_SUPPOSITION_H

#include "syntax/condition.h"
#include "syntax/variable.h"

typedef struct {
    Library library;
    StatusConstant meaning;
    const Symbol *name; // of a failure; NULL for one that the code does not name
} Supposed;

// Zero, null and success all count as false.
typedef enum { HELD_UNKNOWN, HELD_STATUS, HELD_TRUE, HELD_FALSE } Held;

typedef struct {
    Range operand; // a variable, wherever it is spelled so; or one call
    uint8_t held;  // a Held
    bool is_call;
    bool is_derived; // with another status, it would be otherwise
} Fact;

// Further facts are not kept, so their tests may go either way.
enum { FACT_LIMIT = 6 };

typedef struct {
    const Code *code;
    Supposed status;
    Fact facts[FACT_LIMIT];
    int count;
    int origin; // a token of the call, while its own statement runs; else -1
} Supposition;

Held supposed_value(const Supposition *given, Range expression);
Truth supposed_truth(const Supposition *given, Range expression);

// Whether the token is evaluated, for all the `?:`, `&&` and `||` of its statement.
Truth supposed_to_run(const Supposition *given, int token);

// Whether the range spells the status, or something that is derived from it.
bool supposition_touches(const Supposition *given, Range range);

// Whether the code from the token on may still look at such a thing.
bool supposition_lasts(const Supposition *given, int token);

// With success for a failure, and a failure for success.
Supposition supposition_reversed(const Supposition *given);

// Replaces what was known of the operand.
void supposition_learn(Supposition *given, Fact fact);

// Takes in the statement's assignments, and forgets its calls. `ok = false` is worth keeping only
// where the status has led to it, which `is_governed` says.
void supposition_pass(Supposition *given, const Statement *statement, bool is_governed);

bool suppositions_equal(const Supposition *a, const Supposition *b);

// The enumerator of a status type that the expression is, or NULL.
const Symbol *status_constant_in(const Token *tokens, Range expression);

#endif
