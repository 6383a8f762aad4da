// One record for each spelling of a name, so that names are compared as pointers.
#ifndef CUFIX_SYNTAX_SYMBOL_H
#define CUFIX_SYNTAX_SYMBOL_H

#include "api/known_check.h"
#include "api/table.h"
#include "base/map.h"

typedef Array(struct File *) Files;

typedef struct Using {
    const struct File *file;
    const struct Using *next;
} Using;

typedef struct Symbol {
    Text text; // a NUL follows it
    bool is_keyword;
    bool is_control;   // a keyword that can only start a statement
    bool is_expanding; // for expand.c, while it reads a replacement

    // What api/ knows of the name.
    bool is_cuda; // a library's prefix, function, status type or constant, a launch macro, or an
                  // algorithm of CUB
    bool is_hip;  // and of those, one of AMD's
    bool is_cub_algorithm, is_cub_function, is_launch_macro;
    Library status_type;
    StatusConstant constant;
    Library constant_library;
    Library text_library; // whose status it puts into words, as cudaGetErrorString does
    const ApiFunction *function;
    const KnownCheck *check;

    // The files read so far that have a macro, or a declaration, of this name.
    Files defined_in, declared_in;
    const Using *usings; // and those that have it after `using`

    const struct Mention *mentions; // for users.c
    size_t defined_in_layout;       // for directive.c: the latest that defines it in every build
    struct Local *binding;          // for variable.c, while it reads a body
} Symbol;

typedef Array(Symbol *) Symbols;

// What outlives the tokens of a file: symbols, #if arms, and their conditions.
typedef struct {
    Arena *arena;
    Map symbols, tests, conditions;
    Symbol **recent; // a file repeats its names, and the map is too large for the processor's cache
    size_t layout;   // counts the files whose directives were read
} SymbolTable;

SymbolTable symbol_table_make(Arena *arena);

Symbol *symbol_of(SymbolTable *table, Text text);

// The symbol may be NULL.
static inline bool symbol_among(const Symbol *symbol, const char *words) {
    return symbol && text_among(symbol->text, words);
}

// Whether the name is one of CUDA's or its libraries', and not one of HIP's.
static inline bool symbol_is_nvidias(const Symbol *symbol) {
    return symbol->is_cuda && !symbol->is_hip;
}

bool symbols_have(const Symbols *symbols, const Symbol *symbol);

// Adds the symbol unless it is there.
void symbols_add(Arena *arena, Symbols *symbols, Symbol *symbol);

#endif
