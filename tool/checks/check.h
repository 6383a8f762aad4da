// What a check does, and what it needs where it is used. It is known by expanding a use of it.
#ifndef CUFIX_CHECKS_CHECK_H
#define CUFIX_CHECKS_CHECK_H

#include "checks/manner.h"
#include "checks/phrase.h"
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
    bool runs_argument;    // every build runs it, once
    bool reads_argument;   // the default build looks at it, and takes zero for success
    unsigned libraries;    // a bit for each whose status type or success it names
    bool yields_status;    // of its own, so that a use of it is a new site
    bool reads_last_error; // in the default build
    bool takes_last_error; // and does not just peek
    bool waits;            // for the device
    bool does_more;        // it makes a CUDA call of its own
    unsigned reaction;     // to a failure: REACTION_ENDS and its kin
    unsigned returns;
    bool throws; // by a `throw` of its own
    Manner manner;

    // How a use stands among statements.
    bool is_whole; // its brackets have partners
    bool is_expression;
    bool is_value;         // that is made of the status, as `x == cudaSuccess` is
    bool is_one_statement; // with a semicolon after it, even before an `else`
    bool declares;         // a variable, outside any block of its own

    // What it needs.
    bool needs_cxx, needs_host, uses_this;
    bool uses_c_streams, uses_cxx_streams, uses_exceptions; // of the standard library
    Symbols macros, locals;
    Symbols variables; // that it sets and does not declare
    Symbols names;     // that it neither declares nor calls
    Symbols labels;    // that it jumps to
    Array(Called) functions;
} Check;

// For a use at an offset of the scope's file.
Check check_read(Arena *arena, Scope *scope, const Phrase *phrase, uint32_t offset, const Arm *arm);

// Whether such a use does the work of a check.
bool check_acts(const Check *check, PhraseKind kind);

#endif
