// Which definition an expansion takes, where builds differ on a macro.
#ifndef CUFIX_MACROS_CHOICE_H
#define CUFIX_MACROS_CHOICE_H

#include "macros/lookup.h"

// One definition, or its absence, that some expansion must show.
typedef struct {
    const Symbol *name;
    const Macro *macro; // NULL for the builds that leave the name alone
    const Condition *condition;
    bool is_hidden; // the default build meets its condition, and then replaces it
    bool is_shown;  // some expansion has taken it
} Alternative;

typedef Array(Alternative) Alternatives;

// A macro of more tokens than this is expanded only if it, or what it is given, mentions CUDA. Test
// frameworks and tables of declarations have such macros, which then count as defined outside.
enum { LARGE_MACRO = 1000 };

typedef enum {
    FOR_FLOW,
    FOR_CUDA,         // only alternatives that mention CUDA get an expansion of their own
    FOR_DECLARATIONS, // likewise, and no large macro is expanded
} Purpose;

typedef struct {
    Arena *arena; // of `met`
    Scope *scope;
    Alternative target;         // zeroed for the default choices
    const Condition *condition; // what the choices so far ask of the build
    Purpose purpose;
    const Symbol *examined; // is expanded even if the settings declare it a reader; may be NULL
    Alternatives *met;      // gains those that are met, once each
} Chooser;

typedef struct {
    const Symbol *name;
    uint32_t offset;
    const Condition *given;
    bool passes_code; // its arguments may hold a call or a launch
    bool passes_cuda;
} MacroUse;

// NULL if the name is no macro here.
const Macro *choose_macro(Arena *scratch, Chooser *chooser, MacroUse use);

#endif
