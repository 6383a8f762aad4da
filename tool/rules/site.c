// What the rules for calls and for launches have in common.
#include "rules/site.h"

enum { SUBJECT_LIMIT = 80 };

static const char *subject_text(Arena *arena, const Token *tokens, Range range) {
    char text[SUBJECT_LIMIT];
    size_t length = 0;
    for (int i = range.begin; i < range.end; i++) {
        if (tokens[i].mark == '<' && i > range.begin) break; // template arguments
        if (length + tokens[i].text.length > sizeof text)
            return arena_printf(arena, "%.*s...", (int)length, length ? text : "");
        memcpy(text + length, tokens[i].text.bytes, tokens[i].text.length);
        length += tokens[i].text.length;
    }
    return arena_copy(arena, text, length);
}

Site site_at(Scope *scope, Rule rule, const Code *code, Range range, Range subject) {
    const Token *tokens = code->tokens;
    return (Site){.finding = {.rule = rule,
                              .begin = tokens[range.begin].begin,
                              .end = tokens[range.end - 1].end,
                              .subject = subject_text(scope->arena, tokens, subject),
                              .advice = ""},
                  .form = FORM_NONE,
                  .code = code,
                  .range = range};
}

void site_decide(Site *site, Form form, const char *advice) {
    site->form = form;
    site->finding.advice = advice;
}

static bool is_balanced(const Token *tokens, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if ((token_opens(&tokens[i]) || token_closes(&tokens[i])) &&
            !range_holds(range, tokens[i].partner))
            return false;
    return true;
}

bool site_decide_by_place(Scope *scope, Site *site) {
    const Token *tokens = site->code->tokens;
    site->surroundings = surroundings_of(scope, site->code, site->range.begin);
    for (int i = site->range.begin + 1; i < site->range.end; i++)
        if (tokens[i].after_directive) {
            site_decide(site, FORM_NONE, DIRECTIVE_INSIDE);
            return true;
        }
    const Token *next = &tokens[site->range.end];
    if (!is_balanced(tokens, site->range) || tokens[site->range.begin - 1].mark == '>' ||
        (next->text.length && !token_among(next, "; , ) } :"))) {
        site_decide(
            site, FORM_NONE,
            "It is not plain where this starts or ends: a bracket has no partner, or no semicolon "
            "follows. Mend it, or wrap it by hand.");
        return true;
    }
    if (tokens[site->range.begin].statement->body->kind != BODY_FILE ||
        first_bracket_macro(scope, site->code) < site->range.begin)
        return false;
    site_decide(site, FORM_NONE,
                "This stands in no function, so the file is a fragment that cannot include the "
                "header. Include it in the file that includes this one, and wrap this by hand.");
    return true;
}

bool site_decide_by_surroundings(Site *site) {
    if (site->surroundings & IN_FAILURE)
        site_decide(site, FORM_WARN,
                    "It only warns, since the program is already handling a failure here.");
    else if (site->surroundings & IN_DESTRUCTOR)
        site_decide(site, FORM_CLEANUP, "It runs in a destructor.");
    return site->surroundings & (IN_FAILURE | IN_DESTRUCTOR);
}
