// A token as the compiler's lexer sees it, before any preprocessing.
#ifndef CUFIX_MODEL_TOKEN_H
#define CUFIX_MODEL_TOKEN_H

#include "base/array.h"
#include "base/text.h"

typedef enum {
    TOKEN_NONE, // padding around a run of tokens
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_LITERAL,
    TOKEN_MARK, // punctuation; "<<" and ">>" are two tokens each, so "<< <" reads like "<<<"
    TOKEN_COMMENT,
    TOKEN_ARM_OPEN, // these two bracket an #if arm that holds whole statements
    TOKEN_ARM_CLOSE,
} TokenKind;

typedef struct Arm Arm;
typedef struct Statement Statement;

typedef struct {
    Text text;           // without backslash-newlines
    uint32_t begin, end; // byte offsets
    uint8_t kind;        // a TokenKind
    char mark;           // the punctuation, if it is one character
    bool starts_line;    // only comments precede it on its logical line
    bool after_line_end; // a line end precedes it, even a spliced one

    // Filled in by syntax/.
    bool after_directive;
    bool after_openmp;     // a `#pragma omp` governs the statement that starts here
    bool after_parallel;   // and has other threads run it
    bool holds_statements; // a bracket with a `;` or a control keyword directly inside
    int partner;           // the matching bracket, or -1
    int parent;            // the innermost open bracket around the token, or -1
    const Arm *arm;
    Statement *statement; // the innermost statement whose expression holds the token, or NULL
} Token;

typedef Array(Token) Tokens;

// The tokens from `begin` up to `end`, which is not among them.
typedef struct {
    int begin, end;
} Range;

static inline bool token_is(const Token *token, const char *text) {
    return text_is(token->text, text);
}

static inline bool token_among(const Token *token, const char *words) {
    return text_among(token->text, words);
}

static inline bool range_holds(Range range, int index) {
    return range.begin <= index && index < range.end;
}

#endif
