// Walks forward to find the statements that matter, then solves them backward.
#include "rules/flow.h"

#include "rules/effect.h"
#include "rules/failure.h"

enum { LOST = LAUNCH_LOST | CALL_LOST, STANCE_LIMIT = 64 };

typedef struct {
    Outlook entering;
    bool is_solved, is_waiting;
    const Statements *region; // the one that is solving it; means nothing once it is solved
    Statements *predecessors; // while that is being solved
} Node;

typedef struct {
    Stance stance;
    Outlook asked; // a call's error is decided long before a launch's, so it has a flow of its own
    Node *nodes;   // one for each statement
} Flow;

bool statement_is_parallel(const Statement *statement) {
    for (; statement && statement->parent; statement = statement->parent)
        if (statement->body->code->tokens[statement->range.begin].after_parallel) return true;
    return false;
}

Outlook flow_effect(Stance stance, const Statement *statement) {
    const Code *code = statement->body->code;
    if (stance.in_region && !statement_is_parallel(statement->parent)) return LOST;
    if (statement->kind == STATEMENT_LEAVE || statement->kind == STATEMENT_STRAY_BRACE) return LOST;
    if (statement->kind == STATEMENT_EXIT) return EFFECT_NONE;
    if (statement->kind == STATEMENT_ARM && stance.arm &&
        arms_exclude(code->tokens[statement->range.begin].arm, stance.arm))
        return 0;
    if (stance.as_helper && statement_follows_failure(stance.scope, statement)) return 0;
    return effect_of_statement(stance.scope, statement);
}

// Where a `break` among the effects of a macro goes within the body, or NULL.
static const Statement *break_target(const Statement *statement, Outlook effect) {
    return effect & LAUNCH_BREAKS && statement->on_break != statement->body->leave
               ? statement->on_break
               : NULL;
}

// From the end of a statement, whose own effect may hold the jumps of a macro that it uses.
static Outlook leave_with(const Flow *flow, const Statement *statement, Outlook effect) {
    const Body *body = statement->body;
    Outlook next = statement->kind == STATEMENT_EXIT ? EFFECT_NONE : 0;
    array_each (each, &statement->next) next |= flow->nodes[(*each)->index].entering;
    if (statement->kind == STATEMENT_THROW && !flow->stance.as_helper &&
        !statement_follows_failure(flow->stance.scope, statement))
        next = LOST;
    if (statement->next.count && statement->next.items[0] == body->leave &&
        statement->kind == STATEMENT_BREAK)
        next = LAUNCH_BREAKS | CALL_LOST;
    if (statement->kind == STATEMENT_RETURN && statement->next.items[0] == body->leave)
        next = LAUNCH_RETURNS | CALL_LOST;

    Outlook jumps = 0;
    const Statement *target = break_target(statement, effect);
    if (target) {
        effect &= ~(Outlook)LAUNCH_BREAKS;
        jumps |= flow->nodes[target->index].entering & LAUNCH_ANY;
    }
    if (effect & LAUNCH_RETURNS && (body->kind == BODY_FUNCTION || body->kind == BODY_LAMBDA)) {
        effect &= ~(Outlook)LAUNCH_RETURNS;
        jumps |= LAUNCH_PENDING;
    }
    return outlook_then(effect, next) | jumps;
}

static Outlook effect_in(const Flow *flow, const Statement *statement) {
    return flow_effect(flow->stance, statement) & flow->asked;
}

// Those to which the statement, with this effect, hands an error on.
static Statements successors(Arena *arena, const Statement *statement, Outlook effect) {
    Statements found = {0};
    if (effect & PENDING)
        array_each (next, &statement->next) array_push(arena, &found, *next);
    if (break_target(statement, effect)) array_push(arena, &found, statement->on_break);
    return found;
}

static void take_in(const Flow *flow, Arena *arena, Statements *region, Statements more) {
    array_each (each, &more) {
        Node *node = &flow->nodes[(*each)->index];
        if (!node->is_solved && node->region != region) array_push(arena, region, *each);
        node->region = region;
    }
}

// Each statement is looked at once, from the last, and again whenever a successor's outlook grows.
static void solve_region(const Flow *flow, Arena *arena, const Statements *region) {
    Statements waiting = {0};
    array_each (each, region) {
        Node *node = &flow->nodes[(*each)->index];
        if (node->is_solved) continue; // meanwhile, for a helper that leads back here
        node->is_waiting = true;
        node->predecessors = arena_new(arena, Statements, 1);
        array_push(arena, &waiting, *each);
    }
    array_each (each, &waiting) {
        Statements after = successors(arena, *each, effect_in(flow, *each));
        array_each (next, &after) {
            Node *node = &flow->nodes[(*next)->index];
            if (!node->is_solved) array_push(arena, node->predecessors, *each);
        }
    }
    while (waiting.count) {
        const Statement *statement = waiting.items[--waiting.count];
        Node *node = &flow->nodes[statement->index];
        node->is_waiting = false;
        Outlook outlook = node->entering | leave_with(flow, statement, effect_in(flow, statement));
        if (outlook == node->entering) continue;
        node->entering = outlook;
        array_each (before, node->predecessors) {
            Node *other = &flow->nodes[(*before)->index];
            if (!other->is_waiting) array_push(arena, &waiting, *before);
            other->is_waiting = true;
        }
    }
    array_each (each, region) flow->nodes[(*each)->index].is_solved = true;
}

static void solve_from(const Flow *flow, Arena *arena, Statements start) {
    Statements region = {0};
    take_in(flow, arena, &region, start);
    for (size_t i = 0; i < region.count; i++)
        take_in(flow, arena, &region,
                successors(arena, region.items[i], effect_in(flow, region.items[i])));
    solve_region(flow, arena, &region);
}

// Arms that agree on all that other conditionals test can share one flow.
static uint64_t shared_facts(const Arm *arm) {
    Fact facts[FACT_LIMIT];
    uint64_t key = 0;
    for (int i = arm_facts(arm, facts); i-- > 0;)
        if (facts[i].shared) key = (key * 31) + facts[i].subject + facts[i].holds;
    return key;
}

// Past so many kinds of arm in one body, every arm counts as possible.
static bool has_room_for_stance(Scope *scope, const Body *body) {
    static const char question = 0;
    void **count = scope_note(scope, &question, body, 0);
    if (!*count) *count = arena_new(scope->arena, int, 1);
    return ++*(int *)*count <= STANCE_LIMIT;
}

static const Flow *flow_of(Stance stance, const Body *body, bool of_calls) {
    static const char question = 0;
    Arena *arena = stance.scope->arena;
    uint64_t facts = stance.arm ? shared_facts(stance.arm) : 0;
    if (!facts) stance.arm = NULL;
    void **note = scope_note(stance.scope, &question, body,
                             (facts * 4) + (stance.in_region ? 2 : 0) + stance.as_helper);
    if (!*note && stance.arm && !has_room_for_stance(stance.scope, body)) {
        stance.arm = NULL;
        return flow_of(stance, body, of_calls);
    }
    if (!*note) *note = arena_new(arena, Flow, 2);
    Flow *flow = (Flow *)*note + of_calls;
    if (!flow->nodes)
        *flow = (Flow){stance, of_calls ? CALL_ANY : CALL_ANY | LAUNCH_ANY,
                       arena_new(arena, Node, body->statements.count)};
    return flow;
}

Outlook flow_entering(Stance stance, const Statement *statement) {
    const Flow *flow = flow_of(stance, statement->body, false);
    Arena scratch = {0};
    solve_from(flow, &scratch, (Statements){&statement, 1, 1});
    arena_free(&scratch);
    return flow->nodes[statement->index].entering;
}

Outlook flow_leaving(Stance stance, const Statement *statement, Outlook open) {
    const Flow *flow = flow_of(stance, statement->body, !(open & LAUNCH_ANY));
    Arena scratch = {0};
    solve_from(flow, &scratch, successors(&scratch, statement, open));
    arena_free(&scratch);
    return leave_with(flow, statement, open);
}
