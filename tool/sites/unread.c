// A flaw counts only if something of CUDA's stands in the lines that it throws into doubt.
#include "sites/unread.h"

#include "macros/span.h"
#include "syntax/expression.h"
#include "syntax/lexer.h"

Site unread_site(Arena *arena, const Source *source, Flaw flaw) {
    uint32_t first = source_line_of(source, flaw.begin);
    uint32_t last = source_line_of(source, flaw.end - 1);
    const char *lines = first == last ? arena_printf(arena, "line %u", first)
                                      : arena_printf(arena, "lines %u to %u", first, last);
    return (Site){.kind = SITE_UNREAD_CODE,
                  .begin = flaw.begin,
                  .end = flaw.end,
                  .statement_begin = flaw.begin,
                  .statement_end = flaw.end,
                  .subject = "",
                  .cause = arena_printf(arena, "%s could not be read: %s", lines, flaw.cause)};
}

static bool mentions_cuda(Scope *scope, Text text) {
    Arena scratch = {0};
    bool found = text_contains(text, "<<<");

    // Past its first byte, a comment that never ends reads as code.
    Tokens tokens = lex(&scratch, &scope->project->symbols, text_slice(text, 1, text.length));
    array_each (token, &tokens) found |= token->symbol && token->symbol->is_cuda;
    arena_free(&scratch);
    return found;
}

void unread_directives(Arena *arena, Scope *scope, Sites *sites) {
    const Unit *unit = scope->unit;
    array_each (flaw, &unit->layout.flaws) {
        Text text = text_slice(unit->source.text, flaw->begin, flaw->end);
        bool upsets_all = text.bytes[0] == '#' && !text_contains(text, "\n");
        bool is_in_arms = text.bytes[0] != '#' && text.bytes[0] != '/';
        if (upsets_all || is_in_arms ? scope->file->mentions_cuda : mentions_cuda(scope, text))
            array_push(arena, sites, unread_site(arena, &unit->source, *flaw));
    }
}

static bool holds_site(const Token *tokens, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if (opens_launch(tokens, i) ||
            (tokens[i].symbol && tokens[i].symbol->function && tokens[i + 1].mark == '('))
            return true;
    return false;
}

static Range range_in_doubt(const Code *code, int bracket) {
    const Token *token = &code->tokens[bracket];
    if (token->mark == '}') return (Range){0, code->count};
    if (token->mark != '{' && token->statement) return token->statement->range;
    return (Range){bracket, token_opens(token) ? code->count : bracket + 1};
}

static uint32_t end_of(const Token *token) {
    const Span *span = token->span;
    while (span && span->parent) span = span->parent;
    return span ? span->spelling.end : token->end;
}

Flaw unpaired_bracket(Arena *arena, const Code *code) {
    const Token *tokens = code->tokens;
    for (int i = 0; i < code->count; i++) {
        if (tokens[i].kind != TOKEN_MARK || tokens[i].partner >= 0 ||
            !(token_opens(&tokens[i]) || token_closes(&tokens[i])))
            continue;
        if (tokens[i].macro) break;

        Range doubt = range_in_doubt(code, i);
        if (!holds_site(tokens, doubt)) {
            if (tokens[i].mark == '{' || tokens[i].mark == '}') break;
            continue;
        }
        if (tokens[i].mark == '}') doubt = (Range){i, i + 1};
        uint32_t begin = token_origin(&tokens[doubt.begin]);
        uint32_t end = end_of(&tokens[doubt.end - 1]);
        return (Flaw){begin, end > begin ? end : tokens[i].end,
                      arena_printf(arena, "a `%c` has no partner", tokens[i].mark)};
    }
    return (Flaw){0};
}
