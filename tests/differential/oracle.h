// Whether a call's value is dropped, from clang's AST alone. It shares nothing with flow/.
#ifndef CUFIX_TESTS_ORACLE_H
#define CUFIX_TESTS_ORACLE_H

#include "model/source.h"

// A call that yields an enumeration, and whose name is spelled in the file outside any #define.
typedef struct {
    uint32_t name;   // the offset of the callee's name
    bool is_dropped; // in every expansion, if a macro repeats it
} Ruling;
typedef Array(Ruling) Rulings;

// Each returns NULL, or why clang does not compile it.
// The first writes the headers that every .cu file starts with, for -include-pch.
const char *oracle_precompile(Arena *arena, const Strings *flags, const char *output);
const char *oracle_rule(Arena *arena, const Source *source, const Strings *flags, Rulings *rulings);

#endif
