// Cuts the tokens at each directive, and lexes the pieces again.
#include "syntax/excerpt.h"

#include "syntax/lexer.h"

// Tokens with no directive between them, or the marker of an arm. The flags are the first token's.
typedef struct Stretch {
    const Arm *arm;
    uint32_t begin, end;
    int count;
    uint8_t kind;
    bool starts_line : 1, after_line_end : 1, after_space : 1;
    bool after_directive : 1, after_openmp : 1, after_parallel : 1;
} Stretch;

static bool is_arm_marker(uint8_t kind) {
    return kind == TOKEN_ARM_OPEN || kind == TOKEN_ARM_CLOSE;
}

static Stretch stretch_from(const Token *token) {
    return (Stretch){.arm = token->arm,
                     .begin = token->begin,
                     .kind = token->kind,
                     .starts_line = token->starts_line,
                     .after_line_end = token->after_line_end,
                     .after_space = token->after_space,
                     .after_directive = token->after_directive,
                     .after_openmp = token->after_openmp,
                     .after_parallel = token->after_parallel};
}

static void restore_flags(Token *token, const Stretch *stretch) {
    token->starts_line = stretch->starts_line;
    token->after_line_end = stretch->after_line_end;
    token->after_space = stretch->after_space;
    token->after_directive = stretch->after_directive;
    token->after_openmp = stretch->after_openmp;
    token->after_parallel = stretch->after_parallel;
}

Excerpt excerpt_of(Arena *arena, const Token *tokens, Range range) {
    Excerpt excerpt = {0};
    array_reserve(arena, &excerpt, 1);
    for (int i = range.begin; i < range.end; i++) {
        if (i == range.begin || tokens[i].after_directive)
            array_push(arena, &excerpt, stretch_from(&tokens[i]));
        array_last(&excerpt)->end = tokens[i].end;
        array_last(&excerpt)->count++;
    }
    return excerpt;
}

static void add_stretch(Arena *arena, SymbolTable *table, const Stretch *stretch, Text text,
                        Tokens *tokens) {
    size_t first = tokens->count;
    Token marker = {
        .kind = stretch->kind, .text = {"", 0}, .begin = stretch->begin, .end = stretch->end};
    if (is_arm_marker(stretch->kind))
        array_push(arena, tokens, marker);
    else
        lex_part(arena, table, text_slice(text, 0, stretch->end), stretch->begin, tokens);

    restore_flags(&tokens->items[first], stretch);
    for (size_t i = first; i < tokens->count; i++) tokens->items[i].arm = stretch->arm;
}

Tokens excerpt_read(Arena *arena, SymbolTable *table, const Excerpt *excerpt, Text text) {
    size_t count = 1; // for a comment, until it is known as one
    array_each (stretch, excerpt) count += (size_t)stretch->count;

    Tokens tokens = {0};
    array_reserve(arena, &tokens, count);
    array_each (stretch, excerpt) add_stretch(arena, table, stretch, text, &tokens);
    return tokens;
}
