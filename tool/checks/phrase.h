// A check as it is written, without the call or the launch that it is for.
#ifndef CUFIX_CHECKS_PHRASE_H
#define CUFIX_CHECKS_PHRASE_H

#include "syntax/symbol.h"

typedef enum { AROUND_CALL, AROUND_LAUNCH, AFTER_LAUNCH } PhraseKind;

// In a tail, this stands for a message about the site.
#define PHRASE_MESSAGE "\"@\""

typedef struct {
    PhraseKind kind;
    Symbol *name;     // the last word of the head
    const char *head; // `CHECK` or `gpu::check`
    const char *tail; // around: `, __LINE__` or nothing. After: `(cudaGetLastError())` or nothing.
    const char *lead; // around: the arguments before the call, as `__LINE__, `; or NULL
    bool is_local;    // it names a variable or a label, and so means something only in its function
} Phrase;

// From a name that goes around a site, or from the statement that goes after a launch.
Phrase phrase_of(Arena *arena, SymbolTable *table, PhraseKind kind, const char *text);

bool phrases_equal(const Phrase *a, const Phrase *b);

// The tail, with its messages about this function or kernel.
const char *phrase_tail(Arena *arena, const Phrase *phrase, const char *subject);

// Likewise; "" if there is none.
const char *phrase_lead(Arena *arena, const Phrase *phrase, const char *subject);

// The same for phrases that are equal.
const char *phrase_key(Arena *arena, const Phrase *phrase);

// For people: `CHECK`, or `CHECK(cudaGetLastError())`.
const char *phrase_shown(Arena *arena, const Phrase *phrase);

#endif
