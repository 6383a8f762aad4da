// Outlooks of helpers, and from within a statement, a macro's argument or a lambda.
#include "rules/outlook.h"

#include "rules/effect.h"
#include "rules/flow.h"
#include "rules/mention.h"
#include "rules/use.h"
#include "syntax/expression.h"

Outlook outlook_then(Outlook first, Outlook next) {
    Outlook both = first & ~(Outlook)PENDING;
    if (first & LAUNCH_PENDING) both |= next & LAUNCH_ANY;
    if (first & CALL_PENDING) both |= next & CALL_ANY;
    if (first & CALL_PENDING_LATE) {
        both |= next & CALL_LOST;
        if (next & (CALL_READ | CALL_READ_LATE)) both |= CALL_READ_LATE;
        if (next & (CALL_PENDING | CALL_PENDING_LATE)) both |= CALL_PENDING_LATE;
    }
    return both;
}

// Whether a launch's error may still be pending at the end. Most helpers show that on a path that
// passes by their branches and loops, whose calls then need not be followed.
static bool has_pending_path(Stance stance, const Body *body) {
    Arena scratch = {0};
    bool *is_seen = arena_new(&scratch, bool, body->statements.count);
    Statements open = {0};
    array_push(&scratch, &open, body->root);
    while (open.count && *array_last(&open) != body->exit) {
        const Statement *statement = open.items[--open.count];
        if (is_seen[statement->index]) continue;
        is_seen[statement->index] = true;
        if (flow_effect(stance, statement) & LAUNCH_PENDING)
            array_each (next, &statement->next) array_push(&scratch, &open, *next);
    }
    arena_free(&scratch);
    return open.count;
}

Outlook outlook_of_body(Scope *scope, const Body *body) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (*note) return *(Outlook *)*note;
    if (!scope_enter(scope)) return EFFECT_CALL;
    Outlook *outlook = *note = arena_new(scope->arena, Outlook, 1);
    *outlook = EFFECT_CALL; // for a body that reaches itself
    Stance stance = {.scope = scope, .as_helper = true};
    if (body->kind == BODY_MACRO || !has_pending_path(stance, body))
        *outlook = flow_entering(stance, body->root);
    scope_leave(scope);
    return *outlook;
}

static Outlook after_in_function(Stance stance, const Code *code, Range expression, Outlook start);

// What a macro does after it has run one of its arguments.
static Outlook after_argument(Scope *scope, const Macro *macro, int argument) {
    static const char question = 0;
    int parameter = macro_receiver(macro, argument);
    if (parameter < 0) return EFFECT_NONE;
    void **note = scope_note(scope, &question, macro, (uint64_t)parameter);
    if (*note) return *(Outlook *)*note;
    if (!scope_enter(scope)) return EFFECT_CALL;
    Outlook *outlook = *note = arena_new(scope->arena, Outlook, 1);
    const Code *code = macro_code(macro);
    Mentions mentions =
        mentions_in(scope, code, macro->parameters.items[parameter], (Range){0, code->count});
    Outlook all = mentions.count ? 0 : EFFECT_NONE;
    array_each (mention, &mentions)
        all |= after_in_function((Stance){.scope = scope, .as_helper = true}, code,
                                 (Range){mention->token, mention->token + 1}, EFFECT_NONE);
    scope_leave(scope);
    return *outlook = all;
}

// The part of an effect that comes after the expression, which may be among its arguments.
static Outlook rest_of_effect(Scope *scope, const Code *code, const Effect *effect,
                              Range expression) {
    if (effect->open < 0 || effect->open >= expression.begin || effect->is_declared)
        return effect->outlook;
    Invoked invoked = macros_invoked(scope, code, effect->name);
    Outlook outlook = invoked.macros.count ? 0 : effect->outlook;
    array_each (macro, &invoked.macros)
        outlook |= after_argument(scope, *macro,
                                  argument_index(code->tokens, effect->open, expression.begin));
    return outlook;
}

// `start` is what is open at the end of the expression.
static Outlook after_in_body(Stance stance, const Statement *statement, Range expression,
                             Outlook start) {
    const Effects *effects = effects_of(stance.scope, statement);
    size_t first = effects->count;
    while (first && effects->items[first - 1].end > expression.end) first--;
    for (size_t i = first; i < effects->count; i++)
        start = outlook_then(start, rest_of_effect(stance.scope, statement->body->code,
                                                   &effects->items[i], expression));
    return flow_leaving(stance, statement, start);
}

// An unnamed lambda is taken to run where it stands, as those of dispatch macros do, unless it is
// handed to a thread or kept for later.
static bool runs_in_place(const Body *body) {
    if (body->kind != BODY_LAMBDA) return body->kind == BODY_ARGUMENT || body->kind == BODY_VALUE;
    const Token *tokens = body->code->tokens;
    if (body->name >= 0 || (body->host->kind == STATEMENT_RETURN &&
                            tokens[body->head.begin].parent < body->host->range.begin &&
                            tokens[body->range.end].mark != '('))
        return false;
    for (int i = body->host->range.begin; i < body->head.begin && i < body->host->range.begin + 16;
         i++)
        if (token_among(
                &tokens[i],
                "thread jthread async emplace emplace_back push push_back submit enqueue post"))
            return false;
    return true;
}

const Body *body_around(const Body *body) {
    while (runs_in_place(body)) body = body->host->body;
    return body;
}

static Outlook after_in_function(Stance stance, const Code *code, Range expression, Outlook start) {
    const Statement *statement = code->tokens[expression.begin].statement;
    Outlook outlook = after_in_body(stance, statement, expression, start);
    for (const Body *body = statement->body; runs_in_place(body) && (outlook & PENDING);
         body = body->host->body)
        outlook = (outlook & ~(Outlook)PENDING) |
                  after_in_body(stance, body->host, body->range, outlook & PENDING);
    return outlook;
}

Outlook outlook_within(Scope *scope, const Code *code, Range expression, Outlook start,
                       bool in_region) {
    return after_in_function((Stance){scope, code->tokens[expression.begin].arm, false, in_region},
                             code, expression, start);
}
