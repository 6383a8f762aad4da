// The walk has noted the foreign use. This weighs it.
#include "checks/mismatch.h"

// `CHECK((cudaError_t)cublasSscal(...))`, as the caller spells it
static bool is_cast_by_hand(const Token *tokens, Range call) {
    const Token *before = &tokens[call.begin - 1];
    if (before->macro != tokens[call.begin].macro) return false;
    if (before->mark == ')') return before[-1].symbol && before[-1].symbol->status_type;
    if (before->mark != '(') return false;

    const Token *type = before[-1].mark == '>' ? &before[-2] : &before[-1];
    return type->symbol && type->symbol->status_type;
}

Fault find_mismatch(const Inspection *inspection) {
    static const FaultCase cases[] = {[FOREIGN_CHECK] = CASE_PLAIN,
                                      [FOREIGN_CONSTANT] = CASE_CONSTANT,
                                      [FOREIGN_TEXT] = CASE_TEXT};
    Foreign foreign = inspection->on_failure.foreign;
    if (!foreign.use) return (Fault){0};

    // Where only zero and nonzero are seen to matter, a cast says that the caller knows.
    if (foreign.use == FOREIGN_CHECK &&
        is_cast_by_hand(inspection->graphs->code->tokens, inspection->call->call.range))
        return (Fault){0};

    // A check for cuBLAS that asks cudaGetErrorString is wrong wherever it is used.
    Spot cause = inspection->on_failure.specialist;
    bool is_by_hand = !inspection->graphs->code->tokens[foreign.token].macro &&
                      inspection->graphs->code->tokens[foreign.token].symbol != cause.name;
    if (!cause.file || is_by_hand) cause = macro_spelling_both(inspection, foreign.token);

    return (Fault){.kind = FAULT_MISMATCH,
                   .variety = cases[foreign.use],
                   .name = foreign.name,
                   .other = foreign.library,
                   .cause = cause};
}
