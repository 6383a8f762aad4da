// What a check does, and what it needs where it is used. It is known by expanding a use of it.
#ifndef CUFIX_CHECKS_CHECK_H
#define CUFIX_CHECKS_CHECK_H

#include "names/declaration.h"

// What a check's `return` hands back. A set.
enum {
    RETURNS_NOTHING = 1U << 0U,
    RETURNS_BOOL = 1U << 1U,
    RETURNS_NUMBER = 1U << 2U,
    RETURNS_STATUS = 1U << 3U, // the one that it was handed
    RETURNS_OTHER = 1U << 4U,  // or it jumps
};

typedef struct {
    Symbol *name;
    bool is_qualified;
} Called;

// Of all its definitions together.
typedef struct {
    // What it does with a status.
    bool runs_argument;  // every build runs it, once
    bool reads_argument; // every build looks at it, and takes zero for success
    bool yields_status;  // of its own, so that a use of it is a new site
    bool reads_last_error;
    unsigned reaction; // to a failure: REACTION_ENDS and its kin
    unsigned returns;
    bool throws; // by a `throw` of its own

    // How a use stands among statements.
    bool is_whole; // its brackets have partners
    bool is_expression;
    bool is_one_statement; // with a semicolon after it, even before an `else`
    bool declares;         // a variable, outside any block of its own

    // What it needs.
    bool needs_cxx, needs_host, uses_c_streams, uses_cxx_streams;
    Symbols macros, locals;
    Symbols variables; // that it sets and does not declare
    Array(Called) functions;
} Check;

// For a name that is written around a call, at an offset of the scope's file.
Check check_around(Arena *arena, Scope *scope, const char *name, uint32_t offset, const Arm *arm);

// For a statement that is written as it is, like `CUDA_CHECK(cudaGetLastError())`.
Check check_as_written(Arena *arena, Scope *scope, const char *statement, uint32_t offset,
                       const Arm *arm);

#endif
