// A search by breadth over statements. A test that the supposition decides has one way out.
#include "flow/walk.h"

#include "flow/failure.h"

static const Routine *routine_of(const Graphs *graphs, const Body *body) {
    return graphs->bodies[body->index].routine;
}

// `({ ... })`, and a lambda that is taken to run where it stands
static bool is_part_of_host(const Graphs *graphs, const Body *body) {
    return body->host && routine_of(graphs, body) == routine_of(graphs, body->host->body);
}

bool statement_holds(const Statement *outer, const Statement *inner) {
    while (inner && inner != outer) inner = statement_around(inner);
    return inner != NULL;
}

bool leaves_function(const Graphs *graphs, const Statement *statement) {
    const Body *body = statement->body;
    if (statement->kind == STATEMENT_RETURN) return !is_part_of_host(graphs, body_function(body));
    return statement == body->leave || (statement == body->exit && !is_part_of_host(graphs, body));
}

const Statement *try_that_catches(const Graphs *graphs, const Statement *statement) {
    while (statement->parent || is_part_of_host(graphs, statement->body)) {
        const Statement *outer = statement_around(statement);
        if (outer->kind == STATEMENT_TRY && statement->kind != STATEMENT_CATCH) return outer;
        statement = outer;
    }
    return NULL;
}

static bool is_known(const Walk *walk, const Position *position) {
    array_each (each, &walk->positions) {
        const Position *known = *each;
        if (known->statement == position->statement && known->branch == position->branch &&
            known->first_event == position->first_event && known->marks == position->marks &&
            known->is_tested == position->is_tested &&
            suppositions_equal(&known->given, &position->given))
            return true;
    }
    return false;
}

static bool is_built(const Walk *walk, const Statement *arm) {
    const Node *node = node_of(walk->graphs, arm);
    unsigned builds = builds_with(node->routine, node->condition, walk->context);
    return builds & (walk->is_default_only ? BUILD_DEFAULT : BUILD_ANY);
}

static bool is_too_long(const Graphs *graphs, const Statement *statement) {
    return events_at(graphs, statement)->count > STATEMENT_CALL_LIMIT;
}

static void add_position(Walk *walk, Position position, const Statement *statement) {
    if (statement->kind == STATEMENT_ARM && !is_built(walk, statement)) return;
    position.statement = statement;
    position.first_event = 0;

    // goto fail;
    if (position.branch && statement->kind == STATEMENT_LABEL &&
        runs_after_failure(walk->graphs, statement))
        position.branch = statement->parent;
    if (position.branch && !statement_holds(position.branch, statement)) position.branch = NULL;
    if (is_known(walk, &position)) return;

    Arena *arena = walk->graphs->scratch;
    if (walk->positions.count < WALK_LIMIT && !is_too_long(walk->graphs, statement))
        array_push(arena, &walk->positions, arena_keep(arena, position));
    else
        walk->is_cut_short = true;
}

Walk walk_from(const Graphs *graphs, const Condition *context, Position start) {
    Walk walk = {.graphs = graphs, .context = context};
    array_push(graphs->scratch, &walk.positions, arena_keep(graphs->scratch, start));

    walk.is_cut_short = is_too_long(graphs, start.statement);
    if (walk.is_cut_short) walk.done = walk.positions.count;
    return walk;
}

Walk walk_after_call(const Graphs *graphs, const Event *call, Supposed status, Held held) {
    Range range = call->call.range;
    Position start = {.statement = graphs->code->tokens[range.begin].statement,
                      .given = {.code = graphs->code, .status = status, .origin = range.begin}};
    start.first_event = (size_t)(call - events_at(graphs, start.statement)->items) + 1;
    supposition_learn(&start.given, (Fact){range, (uint8_t)held, true, true});

    const Routine *routine = call->node->routine;
    return walk_from(
        graphs,
        condition_and(&routine->project->symbols, call->node->condition, routine->choice, NULL),
        start);
}

Position *walk_next(Walk *walk) {
    if (walk->done == walk->positions.count) return NULL;
    Position next = *walk->positions.items[walk->done++];
    return arena_keep(walk->graphs->scratch, next);
}

static bool ends_in_jump(const Statement *statement) {
    while (statement && statement->kind == STATEMENT_BLOCK) {
        statement = statement->inner;
        while (statement && statement->sibling) statement = statement->sibling;
    }
    if (!statement) return false;

    StatementKind kind = statement->kind;
    return kind == STATEMENT_RETURN || kind == STATEMENT_BREAK || kind == STATEMENT_CONTINUE ||
           kind == STATEMENT_GOTO;
}

// The code that only this edge of the test leads to, or NULL.
static const Statement *branch_of_edge(const Statement *test, size_t edge) {
    const Statement *owner = test->parent;
    if (owner->kind != STATEMENT_IF) return edge ? NULL : owner->inner;

    const Statement *taken = edge ? owner->other : owner->inner;
    if (taken) return taken;
    return ends_in_jump(owner->inner) ? owner->parent : NULL;
}

static void add_branches(Walk *walk, const Position *at, Position after) {
    const Statement *test = at->statement;
    const Context *context = &walk->graphs->bodies[test->body->index].context;
    bool is_touched = supposition_touches(&at->given, test->range);
    Supposition reversed = supposition_reversed(&at->given);
    Truth truth = supposed_truth(&at->given, test->range);
    Truth otherwise = is_touched ? supposed_truth(&reversed, test->range) : truth;
    after.is_tested |= is_touched;

    for (size_t edge = 0; edge < test->next.count; edge++) {
        Truth against = edge ? TRUTH_YES : TRUTH_NO;
        bool is_for_others = truth == TRUTH_MAYBE && !is_touched && !walk->lets_others_fail &&
                             is_failure_edge(context, test, edge);
        if (truth == against || is_for_others) continue;

        Position next = after;
        bool is_chosen = truth != otherwise && (truth != TRUTH_MAYBE || otherwise == against);
        if (is_chosen && !next.branch) {
            next.branch = branch_of_edge(test, edge);
            next.decider = test;
        }
        add_position(walk, next, test->next.items[edge]);
    }
}

// The label that a switch over the status goes to, or else what follows the switch.
static const Statement *case_for(const Statement *test, Supposed status) {
    const Token *tokens = test->body->code->tokens;
    const Statement *fallback = *array_last(&test->next);
    array_each (each, &test->next) {
        const Statement *label = *each;
        if (label->kind != STATEMENT_CASE) continue;
        if (token_is(&tokens[label->range.begin], "default")) fallback = label;

        const Token *last = &tokens[label->range.end - 1];
        StatusConstant meaning = last->symbol ? last->symbol->constant : CONSTANT_NONE;
        if (token_is(last, "0")) meaning = CONSTANT_SUCCESS;
        if (meaning == CONSTANT_FAILURE ? last->symbol == status.name : meaning == status.meaning)
            return label;
    }
    return fallback;
}

static void add_case(Walk *walk, const Position *at, Position after) {
    const Statement *test = at->statement;
    const Statement *label = case_for(test, at->given.status);
    after.is_tested = true;
    if (!after.branch && label != case_for(test, supposition_reversed(&at->given).status)) {
        after.branch = test->parent;
        after.decider = test;
    }
    add_position(walk, after, label);
}

// The first of the bodies, from this one on, that is still to run as a part of its statement.
static const Body *body_to_run(const Walk *walk, const Body *body, int origin) {
    while (body && (!is_part_of_host(walk->graphs, body) || body->range.end <= origin))
        body = body->sibling;
    return body;
}

static void leave_inner_body(Walk *walk, Position after, const Body *body) {
    const Body *next = body_to_run(walk, body->sibling, -1);
    if (next) {
        add_position(walk, after, next->root);
        return;
    }
    array_each (each, &body->host->next) add_position(walk, after, *each);
}

void walk_on(Walk *walk, const Position *at) {
    const Statement *statement = at->statement;
    Position after = *at;
    supposition_pass(&after.given, statement, at->branch != NULL);

    const Body *inner = body_to_run(walk, statement->nested, at->given.origin);
    bool is_test = statement->kind == STATEMENT_TEST;
    if (inner)
        add_position(walk, after, inner->root);
    else if (statement == statement->body->exit && is_part_of_host(walk->graphs, statement->body))
        leave_inner_body(walk, after, statement->body);
    else if (is_test && statement->parent->kind != STATEMENT_SWITCH)
        add_branches(walk, at, after);
    else if (is_test && supposed_value(&at->given, statement->range) == HELD_STATUS)
        add_case(walk, at, after);
    else
        array_each (each, &statement->next) add_position(walk, after, *each);
}

bool walk_to_handlers(Walk *walk, const Position *at) {
    const Statement *try = try_that_catches(walk->graphs, at->statement);
    for (const Statement *handler = try ? try->other : NULL; handler; handler = handler->sibling) {
        Position next = *at;
        supposition_pass(&next.given, handler, false);
        next.branch = next.decider = handler;
        next.is_tested = true;
        add_position(walk, next, handler);
    }
    return try != NULL;
}
