// A backward data flow over each body.
#include "rules/outlook.h"

#include "rules/effect.h"
#include "rules/failure.h"
#include "rules/mention.h"
#include "rules/use.h"
#include "syntax/expression.h"

enum {
    PENDING = LAUNCH_PENDING | CALL_PENDING | CALL_PENDING_LATE,
    LOST = LAUNCH_LOST | CALL_LOST
};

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

enum { STANCE_LIMIT = 64 };

// How a body is looked at.
typedef struct {
    Scope *scope;
    const Arm *arm; // only the arms that can be compiled with this one count; may be NULL
    bool as_helper; // see outlook_of_body
    bool in_region; // the end of an OpenMP parallel region loses the error
} Stance;

// From the end of a statement, whose own effect may hold the jumps of a macro that it uses.
static Outlook leave_with(Stance stance, const Outlook *entering, const Statement *statement,
                          Outlook effect) {
    const Body *body = statement->body;
    Outlook next = 0;
    array_each (each, &statement->next) next |= entering[(*each)->index];
    if (statement->kind == STATEMENT_THROW && !stance.as_helper &&
        !statement_follows_failure(stance.scope, statement))
        next = LOST;
    if (statement->next.count && statement->next.items[0] == body->leave &&
        statement->kind == STATEMENT_BREAK)
        next = LAUNCH_BREAKS | CALL_LOST;
    if (statement->kind == STATEMENT_RETURN && statement->next.items[0] == body->leave)
        next = LAUNCH_RETURNS | CALL_LOST;

    Outlook jumps = 0;
    if (effect & LAUNCH_BREAKS && statement->on_break && statement->on_break != body->leave) {
        effect &= ~(Outlook)LAUNCH_BREAKS;
        jumps |= entering[statement->on_break->index] & LAUNCH_ANY;
    }
    if (effect & LAUNCH_RETURNS && (body->kind == BODY_FUNCTION || body->kind == BODY_LAMBDA)) {
        effect &= ~(Outlook)LAUNCH_RETURNS;
        jumps |= LAUNCH_PENDING;
    }
    return outlook_then(effect, next) | jumps;
}

bool statement_is_parallel(const Statement *statement) {
    for (; statement && statement->parent; statement = statement->parent)
        if (statement->body->code->tokens[statement->range.begin].after_parallel) return true;
    return false;
}

static Outlook entering_one(Stance stance, const Outlook *entering, const Statement *statement) {
    const Code *code = statement->body->code;
    if (stance.in_region && !statement_is_parallel(statement->parent)) return LOST;
    if (statement->kind == STATEMENT_EXIT) return LAUNCH_PENDING | CALL_PENDING;
    if (statement->kind == STATEMENT_LEAVE) return LOST;
    if (statement->kind == STATEMENT_STRAY_BRACE) return LOST;
    if (statement->kind == STATEMENT_ARM && stance.arm &&
        arms_exclude(code->tokens[statement->range.begin].arm, stance.arm))
        return 0;
    if (stance.as_helper && statement_follows_failure(stance.scope, statement)) return 0;
    return leave_with(stance, entering, statement, effect_of_statement(stance.scope, statement));
}

// Arms that agree on all that other conditionals test can share one flow.
static uint64_t stance_key(Stance stance) {
    Fact facts[FACT_LIMIT];
    uint64_t key = 0;
    for (int i = stance.arm ? arm_facts(stance.arm, facts) : 0; i-- > 0;)
        if (facts[i].shared) key = (key * 31) + facts[i].subject + facts[i].holds;
    return (key * 4) + (stance.in_region ? 2 : 0) + stance.as_helper;
}

// Each statement is looked at once, from the last, and again whenever a successor's outlook grows.
static Outlook *solve(Stance stance, const Body *body) {
    Outlook *entering = arena_new(stance.scope->arena, Outlook, body->statements.count);
    Arena scratch = {0};
    typedef Array(const Statement *) Statements;
    Statements *predecessors = arena_new(&scratch, Statements, body->statements.count);
    bool *is_waiting = arena_new(&scratch, bool, body->statements.count);
    Statements waiting = {0};
    array_each (each, &body->statements) {
        array_push(&scratch, &waiting, *each);
        is_waiting[(*each)->index] = true;
        array_each (next, &(*each)->next)
            array_push(&scratch, &predecessors[(*next)->index], *each);
        if ((*each)->on_break && (*each)->on_break != body->leave)
            array_push(&scratch, &predecessors[(*each)->on_break->index], *each);
    }
    while (waiting.count) {
        const Statement *statement = waiting.items[--waiting.count];
        int index = statement->index;
        is_waiting[index] = false;
        Outlook outlook = entering[index] | entering_one(stance, entering, statement);
        if (outlook == entering[index]) continue;
        entering[index] = outlook;
        array_each (before, &predecessors[index]) {
            if (!is_waiting[(*before)->index]) array_push(&scratch, &waiting, *before);
            is_waiting[(*before)->index] = true;
        }
    }
    arena_free(&scratch);
    return entering;
}

// The outlook at the start of each statement.
static const Outlook *flow_of(Stance stance, const Body *body) {
    static const char question = 0;
    void **note = scope_note(stance.scope, &question, body, stance_key(stance));
    if (*note) return *note;
    // Past this many kinds of arm in one body, every arm counts as possible.
    static const char how_many = 0;
    void **count = scope_note(stance.scope, &how_many, body, 0);
    if (!*count) *count = arena_new(stance.scope->arena, int, 1);
    if (stance.arm && (stance_key(stance) < 4 || ++*(int *)*count > STANCE_LIMIT)) {
        stance.arm = NULL;
        return flow_of(stance, body);
    }
    return *note = solve(stance, body);
}

Outlook outlook_of_body(Scope *scope, const Body *body) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (*note) return *(Outlook *)*note;
    if (!scope_enter(scope)) return EFFECT_CALL;
    Outlook *outlook = *note = arena_new(scope->arena, Outlook, 1);
    *outlook = EFFECT_CALL; // for a body that reaches itself
    *outlook = flow_of((Stance){.scope = scope, .as_helper = true}, body)[body->root->index];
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
    const Outlook *entering = flow_of(stance, statement->body);
    const Effects *effects = effects_of(stance.scope, statement);
    size_t first = effects->count;
    while (first && effects->items[first - 1].end > expression.end) first--;
    for (size_t i = first; i < effects->count; i++)
        start = outlook_then(start, rest_of_effect(stance.scope, statement->body->code,
                                                   &effects->items[i], expression));
    return leave_with(stance, entering, statement, start);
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
