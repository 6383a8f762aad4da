// Guesses about names that the project does not define. They all stand here.
#ifndef CUFIX_MACROS_OUTSIDE_H
#define CUFIX_MACROS_OUTSIDE_H

#include "project/project.h"
#include "syntax/code.h"

// Whether the file's compiler or a toolkit header defines the macro with no option set. Sets
// `is_known`.
Truth outside_default(const File *file, const Symbol *name, bool *is_known);

// CUFIX_CHECK and its kin.
bool is_cufix_macro(const Symbol *name);

// Whether the settings say that the name reads the last error.
bool is_declared_reader(const Project *project, const Symbol *name);

// Whether cufix goes by the name alone, even where the project defines it.
bool stays_unexpanded(const Project *project, const Symbol *name);

// Whether the definition is a porting header's, for another vendor's build.
bool is_for_other_vendor(const Macro *macro);

// `likely(x)` and its kin, which have the value of their first argument.
bool passes_argument_on(const Token *name);

// `CHECK_STATUS;` or `CHECK_STATUS("step");`, which can only work by naming a variable itself.
bool is_bare_macro(const Statement *statement);

// Whether a statement starts at the token, perhaps after macros: `TIMED("copy") cudaMemcpy(...)`.
bool starts_statement(const Code *code, int token);

// `__device__`, `__global__`, or a macro that seems to stand for one.
bool marks_device_code(const Token *token);

#endif
