// Where a name is mentioned.
#ifndef CUFIX_RULES_MENTION_H
#define CUFIX_RULES_MENTION_H

#include "project/scope.h"

typedef struct {
    const Code *code;
    int token;
} Mention;
typedef Array(Mention) Mentions;

typedef Array(const Code *) Codes;

// The views of the scope's file, then the bodies of its macros.
const Codes *codes_of_file(Scope *scope);

// The mentions in statements within a range of the code, in order.
Mentions mentions_in(Scope *scope, const Code *code, Text name, Range range);

// The part of an ordered list, which may be NULL, that falls within the range.
Mentions mentions_within(const Mentions *all, Range range);

// The name of a function, lambda or macro; empty if it has none.
Text body_name(const Body *body);

// The uses, in the scope's file, of the function, lambda or macro whose body this is.
const Mentions *mentions_of_body(Scope *scope, const Body *body);

#endif
