// Guesses from the words of messages, and from the names of functions that have no body in sight.
#ifndef CUFIX_CHECKS_WORDING_H
#define CUFIX_CHECKS_WORDING_H

#include "syntax/token.h"

// What a message says. A set.
enum {
    SAYS_FAILED = 1U << 0U,   // "cannot allocate"
    SAYS_ERROR = 1U << 1U,    // which "max error: %f" does too
    SAYS_EXPECTED = 1U << 2U, // "should have failed", "succeeded"
    SAYS_GOING_ON = 1U << 3U, // "falling back"
    SAYS_TO_STDERR = 1U << 4U,
};

// Of a string, or of a name that a message is printed with.
unsigned wording_of_token(const Token *token);

typedef enum {
    NAMED_PLAINLY,
    NAMED_TO_PRINT,  // fprintf, LOG_WARNING
    NAMED_TO_THROW,  // THROW_ERROR
    NAMED_TO_FAIL,   // die, mexErrMsgTxt: it may not return
    NAMED_TO_ASSERT, // it ends the program unless its first argument holds
    NAMED_TO_DEMAND, // likewise, but it throws
} Naming;

Naming wording_of_name(Text name);

// Whether the text holds one of the parts, in any case. A `|` stands between them.
bool wording_has(Text text, const char *parts);

#endif
