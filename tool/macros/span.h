// Where the tokens of an expansion are spelled, since that is where edits go.
#ifndef CUFIX_MACROS_SPAN_H
#define CUFIX_MACROS_SPAN_H

#include "syntax/code.h"
#include "syntax/macro.h"

// Bytes of a file's own code, or of a macro's body.
typedef struct {
    const Macro *home; // NULL for the file's own code
    uint32_t begin, end;
} Spelling;

// The tokens that a use of a macro, or of a parameter, has become.
struct Span {
    const Macro *macro; // NULL for a parameter
    Spelling spelling;  // of the use
    bool is_broken;     // its name and its arguments are spelled apart
    uint32_t origin;    // the offset of the outermost use
    Range tokens;
    Span *parent;
    int depth;

    bool is_active; // while the expander reads it
};

typedef Array(Span *) Spans;

static inline Spelling token_spelling(const Token *token) {
    return (Spelling){token->macro, token->begin, token->end};
}

// The offset of the token, or of the outermost use that makes it, in the file that was expanded.
static inline uint32_t token_origin(const Token *token) {
    return token->macro && token->span ? token->span->origin : token->begin;
}

typedef struct {
    Spelling spelling;
    const Span *within; // the innermost that holds all of it, or NULL
    bool is_exact;      // what is spelled there expands to these tokens and no more
} Location;

// The innermost place that spells all of the range.
Location span_locate(const Code *code, Range range);

// Of a use whose whole expansion is the range.
Location span_location(const Span *span);

#endif
