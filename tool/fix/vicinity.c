// Finds the site in the file's views, which are parsed once for all its sites.
#include "fix/vicinity.h"

#include "syntax/expression.h"

const Vicinity *vicinity_of(Fixer *fixer, const Site *site) {
    if (fixer->vicinity && fixer->vicinity->offset == site->begin) return fixer->vicinity;
    if (!fixer->vicinity) {
        fixer->vicinity = arena_new(fixer->arena, Vicinity, 1);
        fixer->views = views_parsed(fixer->arena, fixer->scope->project, fixer->scope->file);
    }

    Vicinity last = *fixer->vicinity;
    Vicinity *vicinity = fixer->vicinity;
    *vicinity = (Vicinity){.offset = site->begin};
    array_each (view, &fixer->views) {
        int at = tokens_search((*view)->tokens, (*view)->count, site->begin);
        const Statement *statement = at < (*view)->count ? (*view)->tokens[at].statement : NULL;
        if (!statement || statement->declarative || (*view)->tokens[at].begin != site->begin)
            continue;

        const Body *body = body_function(statement->body);
        Enclosure enclosure =
            body == last.body ? last.enclosure : enclosure_of(fixer->arena, fixer->scope, body);
        *vicinity = (Vicinity){site->begin, body, at, enclosure, loop_around(statement)};
        break;
    }
    return vicinity;
}

// `[&]` or `[&, n]`
static bool captures_all(const Body *lambda) {
    const Token *open = &lambda->code->tokens[lambda->head.begin];
    return open[1].mark == '&' && (open[2].mark == ']' || open[2].mark == ',');
}

const Local *vicinity_local(const Vicinity *vicinity, const Symbol *name) {
    if (!vicinity->body) return NULL;

    const Code *code = vicinity->body->code;
    const Local *found = NULL;
    array_each (local, &code->locals->all)
        if (local->variable.name < vicinity->token && vicinity->token <= local->scope_end &&
            code->tokens[local->variable.name].symbol == name)
            found = local;

    for (const Body *body = vicinity->body;
         found && body->kind == BODY_LAMBDA && found->variable.name < body->head.begin;
         body = body_function(body->host->body))
        if (!captures_all(body)) return NULL;
    return found;
}
