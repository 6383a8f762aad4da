// What some code does about a status, and what one statement spells of that.
#ifndef CUFIX_CHECKS_DEEDS_H
#define CUFIX_CHECKS_DEEDS_H

#include "checks/wording.h"
#include "flow/walk.h"

// A place that outlives the tokens: a macro's or a function's definition, or a call.
typedef struct {
    File *file; // NULL for none
    uint32_t offset;
    const Symbol *name;
} Spot;

static inline Spot spot_of_macro(const Macro *macro) {
    return macro ? (Spot){macro->file, macro->begin, macro->name} : (Spot){0};
}

static inline Spot spot_of_function(const Declaration *function) {
    return (Spot){function->file, function->offset, function->name};
}

// What some path does. A set.
enum {
    // How it ends.
    DOES_GO_ON = 1U << 0U,   // to code that the opposite status leads to as well
    DOES_RETURN = 1U << 1U,  // before it comes to such code
    DOES_END = 1U << 2U,     // the program
    DOES_THROW = 1U << 3U,   // out of the function
    DOES_UNKNOWN = 1U << 4U, // it is lost from sight

    // On the way.
    DOES_TEST = 1U << 5U,
    DOES_NAME_SUCCESS = 1U << 6U, // as `e == cudaSuccess` does, and `!e` does not
    DOES_TAKE_ERROR = 1U << 7U,   // out of the slot
    DOES_GET_TEXT = 1U << 8U,     // of the status
    DOES_SEEM_TO_END = 1U << 9U,  // it calls a function without a body, named like `die`
    DOES_PASS_GUARD = 1U << 10U,  // its branch is what follows `if (...) return;`

    // In the function where the walk starts.
    DOES_TEST_BY_HAND = 1U << 11U,   // and not in a macro
    DOES_REPORT_FAILURE = 1U << 12U, // `return -1`, `goto fail`
    DOES_RETURN_FALSE = 1U << 13U,   // or null
    DOES_RETURN_STATUS = 1U << 14U,
    DOES_RETURN_VERDICT = 1U << 15U, // `return e == cudaSuccess`
    DOES_CALL_HANDLER = 1U << 16U,   // a function or a macro that is named like `report_error`
    DOES_HAND_ON = 1U << 17U,        // the status, to a function
};

// How a status is taken for another library's. A later one is the better proof.
typedef enum { FOREIGN_NONE, FOREIGN_CHECK, FOREIGN_CONSTANT, FOREIGN_TEXT } ForeignUse;

typedef struct {
    ForeignUse use;
    Library library;
    const Symbol *name; // of the check, the constant or the text function
    int token;          // in the function where the walk starts
} Foreign;

// Further failures that the code names are not kept.
enum { NAMED_LIMIT = 4 };

typedef struct {
    unsigned does;
    unsigned says;                    // its messages; see wording.h
    unsigned results;                 // 1 << Held, for each value that it may return
    const Symbol *named[NAMED_LIMIT]; // the failures that the status is compared with
    Foreign foreign;
    Spot specialist; // a macro or function that is written for the status's own library
    Spot rereader;   // a function that reads the last error for its message
} Deeds;

// Notes the statement's comparisons, variables and messages. `function` holds it, or is none.
void deeds_note_statement(Deeds *deeds, const Graphs *graphs, const Position *at, Spot function);

// Notes a `return` that leaves the function.
void deeds_note_return(Deeds *deeds, const Position *at);

void deeds_note_foreign(Deeds *deeds, Foreign foreign);

// Adds what a function that is called at the token does on the way.
void deeds_add_call(Deeds *deeds, const Deeds *inside, int token);

static inline bool deeds_complain(const Deeds *deeds) {
    return (deeds->does & DOES_GET_TEXT) || (deeds->says & (SAYS_FAILED | SAYS_ERROR));
}

// What the function returns on every path, if that is known.
Held deeds_result(const Deeds *deeds);

#endif
