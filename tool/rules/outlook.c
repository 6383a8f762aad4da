// A backward data flow over each body, joined at the uses of functions and macros.
#include "rules/outlook.h"

#include "rules/callee.h"
#include "rules/effect.h"
#include "rules/failure.h"
#include "rules/mention.h"
#include "rules/use.h"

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

static Outlook leaving(Stance stance, const Outlook *entering, const Statement *statement) {
    Outlook outlook = 0;
    array_each (next, &statement->next) outlook |= entering[(*next)->index];
    if (statement->kind == STATEMENT_THROW && !stance.as_helper &&
        !statement_follows_failure(stance.scope, statement))
        return LOST;
    return outlook;
}

// Whether the statement is an OpenMP parallel region of its body, or stands in one.
static bool is_in_region(const Statement *statement) {
    for (; statement && statement->parent; statement = statement->parent)
        if (statement->body->code->tokens[statement->range.begin].after_parallel) return true;
    return false;
}

static Outlook entering_one(Stance stance, const Outlook *entering, const Statement *statement) {
    const Code *code = statement->body->code;
    if (stance.in_region && !is_in_region(statement->parent)) return LOST;
    if (statement->kind == STATEMENT_EXIT) return LAUNCH_PENDING | CALL_PENDING;
    if (statement->kind == STATEMENT_LEAVE) return LAUNCH_LEAVES | CALL_LOST;
    if (statement->kind == STATEMENT_STRAY_BRACE) return LOST;
    if (statement->kind == STATEMENT_ARM && stance.arm &&
        arms_exclude(code->tokens[statement->range.begin].arm, stance.arm))
        return 0;
    if (stance.as_helper && statement_follows_failure(stance.scope, statement)) return 0;
    return outlook_then(effect_of_statement(stance.scope, statement),
                        leaving(stance, entering, statement));
}

// Arms that agree on all that other conditionals test can share one flow.
static uint64_t stance_key(Stance stance) {
    Fact facts[FACT_LIMIT];
    uint64_t key = 0;
    for (int i = stance.arm ? arm_facts(stance.arm, facts) : 0; i-- > 0;)
        if (facts[i].shared) key = (key * 31) + facts[i].subject + facts[i].holds;
    return (key * 4) + (2U * stance.in_region) + stance.as_helper;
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

static Outlook after_in_function(Stance stance, const Code *code, Range expression);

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
                                 (Range){mention->token, mention->token + 1});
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

static Outlook after_in_body(Stance stance, const Statement *statement, Range expression) {
    Outlook outlook = leaving(stance, flow_of(stance, statement->body), statement);
    const Effects *effects = effects_of(stance.scope, statement);
    for (size_t i = effects->count; i-- > 0 && effects->items[i].end > expression.end;)
        outlook = outlook_then(
            rest_of_effect(stance.scope, statement->body->code, &effects->items[i], expression),
            outlook);
    // The last-error slot is the thread's own.
    for (int i = statement->range.begin; i < expression.begin && i < statement->range.begin + 8;
         i++)
        if (token_among(&statement->body->code->tokens[i], "thread jthread async")) return LOST;
    return outlook;
}

// An unnamed lambda is taken to run where it stands, as those of dispatch macros do.
static bool runs_in_place(const Body *body) {
    return body->kind == BODY_ARGUMENT || body->kind == BODY_VALUE ||
           (body->kind == BODY_LAMBDA && body->name < 0 && body->host->kind != STATEMENT_RETURN);
}

static const Body *outermost_in_place(const Body *body) {
    while (runs_in_place(body)) body = body->host->body;
    return body;
}

// Up to the end of the function, macro or named lambda around the expression.
static Outlook after_in_function(Stance stance, const Code *code, Range expression) {
    const Statement *statement = code->tokens[expression.begin].statement;
    Outlook outlook = after_in_body(stance, statement, expression);
    for (const Body *body = statement->body; runs_in_place(body) && (outlook & PENDING);
         body = body->host->body)
        outlook = outlook_then(outlook, after_in_body(stance, body->host, body->range));
    return outlook;
}

static Outlook after_use(Scope *scope, const Body *body, Mention use) {
    Call call = call_at(use.code, use.token);
    bool runs = call.open >= 0 || (body->kind == BODY_MACRO && !body->code->macro->has_parameters);
    return runs ? outlook_after(scope, use.code, call.range) : LOST;
}

static bool reads_at_times(Outlook outlook) {
    return outlook_reads_launch(outlook) || ((outlook & LAUNCH_PARTLY) && !(outlook & LAUNCH_LOST));
}

// Callers in other files never clear a launch, since there may be more of them than the project
// shows. But one that reads has a check of its own, which must stay in charge.
static bool is_read_elsewhere(Scope *scope, const Body *body) {
    Text name = body_name(body);
    if (!name.length || body->kind == BODY_LAMBDA || !scope->is_analysed) return false;
    Files users = scope_possible_users(scope, name);
    array_each (user, &users) {
        Scope *other = scope_of(scope, *user);
        const Mentions *uses = mentions_of_body(other, body);
        array_each (use, uses)
            if (reads_at_times(after_use(other, body, *use))) return true;
    }
    return false;
}

static Outlook after_uses(Scope *scope, const Body *body) {
    const Mentions *uses = mentions_of_body(scope, body);
    Outlook calls = uses->count && body->kind == BODY_MACRO ? 0 : CALL_LOST;
    bool some = false;
    bool all = true;
    array_each (use, uses) {
        Outlook after = after_use(scope, body, *use);
        if (!(after & LAUNCH_ANY) &&
            outermost_in_place(use->code->tokens[use->token].statement->body) == body)
            continue; // it calls itself last
        some |= reads_at_times(after);
        all &= outlook_reads_launch(after);
        if (body->kind == BODY_MACRO) calls |= after & CALL_ANY;
    }
    if (!some) return (is_read_elsewhere(scope, body) ? LAUNCH_PARTLY : LAUNCH_LOST) | calls;
    return (all ? LAUNCH_READ : LAUNCH_PARTLY) | calls;
}

static Outlook after_body(Scope *scope, const Body *body) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (*note) return *(Outlook *)*note;
    if (!scope_enter(scope)) return LOST;
    Outlook *outlook = *note = arena_new(scope->arena, Outlook, 1);
    *outlook = CALL_LOST; // for a function that calls itself
    *outlook = after_uses(scope, body);
    scope_leave(scope);
    return *outlook;
}

static Outlook after_expression(Scope *scope, const Code *code, Range expression, Outlook wanted) {
    const Token *first = &code->tokens[expression.begin];
    Stance stance = {.scope = scope, .arm = first->arm};
    Outlook outlook = after_in_function(stance, code, expression) & wanted;
    const Body *body = outermost_in_place(first->statement->body);
    if (outlook & PENDING)
        outlook = outlook_then(outlook, body->kind == BODY_MACRO || outlook & LAUNCH_PENDING
                                            ? after_body(scope, body)
                                            : LOST);
    // Each thread has its own slot, so a read after a parallel region sees one thread's errors
    // only.
    stance.in_region = is_in_region(first->statement);
    if (!stance.in_region) return outlook;
    Outlook inside = after_in_function(stance, code, expression);
    if (outlook_reads_launch(outlook) && !outlook_reads_launch(inside))
        outlook = (outlook & CALL_ANY) | LAUNCH_PARTLY;
    if ((outlook & CALL_ANY) == CALL_READ && (inside & CALL_LOST))
        outlook = (outlook & LAUNCH_ANY) | CALL_READ_LATE;
    return outlook;
}

Outlook outlook_after(Scope *scope, const Code *code, Range expression) {
    return after_expression(scope, code, expression, LAUNCH_ANY | CALL_ANY);
}

Outlook outlook_after_call(Scope *scope, const Code *code, Range call) {
    return after_expression(scope, code, call, CALL_ANY);
}
