// What the calls of a file mean, from libclang's AST.
#ifndef CUFIX_CLANG_RESOLVE_H
#define CUFIX_CLANG_RESOLVE_H

#include "api/library.h"
#include "model/source.h"

// A name that refers to a function, or a call.
typedef struct {
    uint32_t begin, end; // byte offsets
    uint32_t definition; // the offset of a name's definition in this file; 1 if it is elsewhere, 0
                         // if unknown
    Library library;     // whose status it yields
    bool is_certain;     // a name has one candidate
    bool is_own;         // it is declared neither by the prelude nor by a system header
    bool takes_status;   // a parameter takes a status by value
} Resolved;
typedef Array(Resolved) ResolvedList;

typedef Array(Source) Sources;

typedef struct {
    const Source *source;
    const Strings *flags;
    const char *prelude; // read before the file, or NULL
    Sources stand_ins;   // for included files, in place of what the disk holds
} ResolveRequest;

typedef struct {
    ResolvedList names, calls; // each sorted by its end; what clang could not resolve is missing
    const char *error;         // the first error outside the file's own text, or NULL
} Resolution;

Resolution resolve(Arena *arena, const ResolveRequest *request);

// The entry that ends at the offset, or NULL.
const Resolved *resolved_ending_at(const ResolvedList *list, uint32_t end);

#endif
