// A token, as the lexer makes it and as later stages annotate it.
#ifndef CUFIX_SYNTAX_TOKEN_H
#define CUFIX_SYNTAX_TOKEN_H

#include "syntax/symbol.h"

typedef enum {
    TOKEN_NONE, // padding around a run of tokens
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_LITERAL,
    TOKEN_MARK, // punctuation; "<<" and ">>" are two tokens each, so "<< <" reads like "<<<"
    TOKEN_COMMENT,
    TOKEN_ARM_OPEN, // these two bracket an #if arm that holds whole statements
    TOKEN_ARM_CLOSE,
    TOKEN_SPAN_OPEN, // these two exist only inside the macro expander
    TOKEN_SPAN_CLOSE,
} TokenKind;

typedef struct Arm Arm;
typedef struct Macro Macro;
typedef struct Span Span;
typedef struct Statement Statement;

typedef struct {
    Text text;               // without backslash-newlines
    Symbol *symbol;          // of a name or keyword; else NULL
    uint32_t begin, end;     // byte offsets, in the file where it is spelled
    uint8_t kind;            // a TokenKind
    char mark;               // the punctuation, if it is one character
    bool starts_line : 1;    // only comments precede it on its logical line
    bool after_line_end : 1; // a line end precedes it, even a spliced one
    bool after_space : 1;

    bool after_directive : 1;
    bool after_openmp : 1;     // a `#pragma omp` governs the statement that starts here
    bool after_parallel : 1;   // and has other threads run it
    bool holds_statements : 1; // a bracket with a `;` or a control keyword directly inside
    bool is_painted : 1;       // a macro's name within its own expansion, where it is not expanded
    bool is_pasted : 1;        // made by `##`
    bool is_elided : 1;        // the brace of a function whose statements are left out
    int partner;               // the matching bracket, or -1
    int parent;                // the innermost open bracket around the token, or -1
    const Arm *arm;
    const Macro *macro;   // in whose body it is spelled; NULL for the file's own code
    Span *span;           // the innermost expansion or argument that holds it, or NULL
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

// Whether the token can only start a statement.
static inline bool is_control_keyword(const Token *token) {
    return token->symbol && token->symbol->is_control;
}

static inline bool range_holds(Range range, int index) {
    return range.begin <= index && index < range.end;
}

#endif
