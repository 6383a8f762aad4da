// The rule not-analysed: code whose structure could not be read, where that may hide a site.
#include "rules/site.h"

#include "project/trace.h"
#include "rules/mention.h"

static bool may_be_site(const Token *tokens, int index) {
    const Token *token = &tokens[index];
    return opens_launch(tokens, index) ||
           (token->kind == TOKEN_NAME && token[1].mark == '(' && api_function(token->text));
}

static bool may_hold_site(Scope *scope, const Code *code, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if (may_be_site(code->tokens, i) || launch_at(scope, code, i).range.end) return true;
    return false;
}

static void report(Scope *scope, Sites *sites, Flaw flaw) {
    const Source *source = &file_unit(scope->project, scope->file)->source;
    uint32_t first = source_line_of(source, flaw.begin);
    uint32_t last = source_line_of(source, flaw.end - 1);
    const char *lines = first == last ? arena_printf(scope->arena, "line %u", first)
                                      : arena_printf(scope->arena, "lines %u to %u", first, last);
    Finding finding = {RULE_NOT_ANALYSED,
                       flaw.begin,
                       flaw.end,
                       "",
                       arena_printf(scope->arena, "%s could not be read: %s", lines, flaw.cause),
                       "Errors may be dropped here without a finding. Mend the code, or read it "
                       "yourself and suppress this.",
                       {0}};
    array_push(scope->arena, sites, (Site){.finding = finding, .form = FORM_NONE});
}

static bool is_unpaired(const Token *token) {
    return token->kind == TOKEN_MARK && (token_opens(token) || token_closes(token)) &&
           token->partner < 0;
}

// The first unpaired bracket that no macro explains, with the tokens that it throws into doubt.
static Flaw find_unpaired(Scope *scope, const Code *code) {
    const Token *tokens = code->tokens;
    for (int i = 0; i < code->count; i++) {
        if (!is_unpaired(&tokens[i])) continue;
        bool is_brace = tokens[i].mark == '{' || tokens[i].mark == '}';
        Range doubt = {i, i + 1};
        if (is_brace)
            doubt = tokens[i].mark == '{' ? (Range){i, code->count} : (Range){0, code->count};
        else if (tokens[i].statement)
            doubt = tokens[i].statement->range;
        if (!is_brace && token_opens(&tokens[i]) && !tokens[i].statement) doubt.end = code->count;
        if (!may_hold_site(scope, code, doubt)) {
            if (is_brace) break;
            continue;
        }
        if (first_bracket_macro(scope, code) < code->count) break;
        if (tokens[i].mark == '}') doubt = (Range){i, i + 1};
        return (Flaw){tokens[doubt.begin].begin, tokens[doubt.end - 1].end,
                      arena_printf(scope->arena, "a `%c` has no partner", tokens[i].mark)};
    }
    return (Flaw){0};
}

void rule_not_analysed(Scope *scope, const Flaws *broken_launches, Sites *sites) {
    const Unit *unit = file_unit(scope->project, scope->file);
    array_each (flaw, &unit->layout.flaws) {

        Text text = text_slice(unit->source.text, flaw->begin, flaw->end);
        bool is_stray =
            text.bytes[0] == '#' && !text_contains(text, "\n"); // it upsets all around it
        if (is_stray ? file_traces(scope->file)->mentions_cuda : trace_of_cuda(text))
            report(scope, sites, *flaw);
    }
    array_each (flaw, broken_launches) report(scope, sites, *flaw);

    // A later view may be a mix of arms that no build compiles, so one sound view acquits the file.
    Flaw unpaired = {0};
    array_each (view, &unit->views) {
        Flaw flaw = find_unpaired(scope, *view);
        if (!flaw.cause) unpaired.cause = NULL;
        if (!flaw.cause) break;
        if (!unpaired.cause) unpaired = flaw;
    }
    if (unpaired.cause) report(scope, sites, unpaired);

    const Codes *codes = codes_of_file(scope);
    array_each (code, codes)
        if ((*code)->error) {
            const Directive *directive = (*code)->macro->directive;
            report(scope, sites, (Flaw){directive->begin, directive->end, (*code)->error});
        }
}
