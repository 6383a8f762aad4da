// One #define or #undef. It outlives the tokens of its file.
#ifndef CUFIX_SYNTAX_MACRO_H
#define CUFIX_SYNTAX_MACRO_H

#include "syntax/directive.h"

struct Macro {
    Symbol *name;
    struct File *file;
    uint32_t begin, end; // byte offsets of the directive
    const Condition *condition;
    bool is_undefinition;
    bool is_fallback; // it stands under `#ifndef` of its own name
    bool has_parameters, is_variadic;
    Symbols parameters;
    Tokens body;
};

typedef Array(Macro *) Macros;

// The directive must have a name. The macro belongs to the table's arena.
Macro *macro_read(SymbolTable *table, const Directive *directive);

// The index of the parameter that the token names, or -1.
int macro_parameter(const Macro *macro, const Token *token);

#endif
