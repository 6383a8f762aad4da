// A stored status is followed along every path until it is tested or overwritten.
#include "flow/value.h"

#include "flow/answer.h"
#include "flow/failure.h"
#include "flow/use.h"
#include "macros/outside.h"
#include "syntax/head.h"

// A status that is copied from local to local more often than this counts as read.
enum { COPY_LIMIT = 4 };

typedef struct {
    Graphs *graphs;
    Value *value;
    const Local *local; // that is being followed, or NULL
    bool is_changed;    // it holds something that is made of the status
    int copies;
} Trail;

static void follow_local(Trail trail, const Statement *store, int from);

static void add_consumer(const Trail *trail, Consumer consumer, int token) {
    const Token *at = &trail->graphs->code->tokens[token];
    Routine *routine = trail->value->routine;
    consumer.condition = at->arm->condition;
    if (!consumer.node) consumer.node = node_of(trail->graphs, at->statement);

    routine_add_arm(routine, trail->graphs->bodies->context.scope, consumer.condition);
    array_push(routine->arena, &trail->value->consumers, consumer);
}

// Returns whether the test tells a failure from a success.
static bool add_test(const Trail *trail, int token) {
    const Graphs *graphs = trail->graphs;
    const Statement *test = graphs->code->tokens[token].statement;
    const Context *context = &graphs->bodies[test->body->index].context;

    size_t ways = 0;
    for (size_t i = 0; i < test->next.count; i++) {
        if (!failure_can_take(context, test, i, trail->is_changed ? NULL : trail->local)) continue;
        add_consumer(
            trail, (Consumer){.kind = CONSUMER_TEST, .node = node_of(graphs, test->next.items[i])},
            token);
        ways++;
    }
    return ways < test->next.count;
}

static void give_value(Graphs *graphs, Event *event) {
    if (event->node->value) return;
    Routine *routine = event->node->routine;

    if (event->reaction && event->kind == NODE_READ) {
        Value value = {.routine = routine};
        array_push(
            routine->arena, &value.consumers,
            (Consumer){CONSUMER_CHECK, event->node->condition, event->node, 0, event->reaction});
        event->node->value = arena_keep(routine->arena, value);
    } else {
        event->node->value = value_of(graphs, event->call.range);
        event->node->value->library = (uint8_t)event->callee.library;
    }
}

static void add_call(const Trail *trail, Use use, int token) {
    Event *call = trail->graphs->by_open[use.token];
    Consumer consumer = {.kind = CONSUMER_OTHER, .node = call ? call->node : NULL};
    if (call && call->reaction) {
        consumer.kind = CONSUMER_CHECK;
        consumer.reaction = call->reaction;
    } else if (call && call->kind == NODE_CALL && !trail->is_changed) {
        consumer.kind = CONSUMER_CALL;
        consumer.argument =
            (size_t)argument_index(trail->graphs->code->tokens, use.token, use.expression.begin);
        call->node->is_transparent = true;
    }
    add_consumer(trail, consumer, token);
}

// Returns whether the status has been tested.
static bool add_use(Trail trail, Range expression) {
    const Code *code = trail.graphs->code;
    Use use = use_of(code, expression);
    Consumer consumer = {.kind = CONSUMER_OTHER};
    if (use.kind == USE_TESTED) return add_test(&trail, expression.begin);

    if (use.kind == USE_STORED && trail.copies < COPY_LIMIT) {
        size_t known = trail.value->consumers.count;
        trail.value->is_stored = true;
        Trail next = {trail.graphs, trail.value, local_at(code, use.token),
                      trail.is_changed || use.is_changed, trail.copies + 1};
        follow_local(next, code->tokens[use.token].statement, use.expression.end);
        if (trail.value->consumers.count > known || (!use.is_changed && !trail.local)) return false;
    }
    if (use.kind == USE_PASSED) {
        add_call(&trail, use, expression.begin);
        return false;
    }

    if (use.kind == USE_DROPPED && !trail.local) return false;
    if (use.kind == USE_DISCARDED) consumer.kind = CONSUMER_DISCARD;
    if (use.kind == USE_ASSERTED) consumer.kind = CONSUMER_ASSERT;
    if (use.kind == USE_RETURNED) {
        // A lambda that runs in place hands its result to code that is not followed.
        const Body *function = body_function(code->tokens[expression.begin].statement->body);
        if (node_of(trail.graphs, function->root) == trail.value->routine->entry)
            consumer.kind = CONSUMER_RETURN;
    }
    add_consumer(&trail, consumer, expression.begin);
    return false;
}

static bool mention_escapes(const Local *local, const Token *token) {
    const Statement *outer = token->statement;
    if (!outer) return false;
    if (outer->body != local->body && outer->kind != STATEMENT_HEAD) return true;
    while (outer && outer->kind != STATEMENT_CATCH) outer = outer->parent;

    // `&status`, `auto &alias = status`, `Guard guard(status)`
    bool binds =
        token_opens(&token[-1]) && token[-2].kind == TOKEN_NAME && token[-3].kind == TOKEN_NAME;
    return outer || token[-1].mark == '&' || (token[-1].mark == '=' && token[-3].mark == '&') ||
           binds;
}

static bool has_bare_macro(Graphs *graphs, const Body *body) {
    bool **known = map_entry(graphs->scratch, &graphs->escapes, MAP_KEY(body), bool *);
    if (*known) return **known;
    *known = arena_new(graphs->scratch, bool, 1);
    array_each (statement, &body->statements)
        **known |= is_bare_macro(*statement) &&
                   !body->code->tokens[(*statement)->range.begin].symbol->check;
    return **known;
}

// Whether something may read the variable at a time that the flow of the body does not show.
static bool escapes(Graphs *graphs, const Local *local) {
    bool **known = map_entry(graphs->scratch, &graphs->escapes, MAP_KEY(local), bool *);
    if (*known) return **known;
    *known = arena_new(graphs->scratch, bool, 1);

    const Token *tokens = graphs->code->tokens;
    const Body *body = local->body;
    const Variable *variable = &local->variable;
    bool is_shared = variable->type.is_reference && !variable->type.is_const &&
                     (local->parameter >= 0 || tokens[variable->name - 1].mark == '&');
    bool is_lasting =
        range_has(tokens, variable->specifiers, "static extern volatile thread_local __shared__");

    // What a macro declares outside any block of its own, the code after its use can read.
    bool outlives_macro = body->kind != BODY_FUNCTION && body->kind != BODY_LAMBDA &&
                          local->scope_end == body->range.end;
    **known = is_shared || is_lasting || outlives_macro ||
              (local->parameter < 0 && has_bare_macro(graphs, body));
    for (size_t i = 1; i < local->mentions.count; i++)
        **known |= mention_escapes(local, &tokens[local->mentions.items[i]]);
    return **known;
}

static bool is_marked_unused(const Token *tokens, const Variable *variable) {
    int end = variable->value.end ? variable->value.begin : variable->end;
    for (int i = variable->specifiers.begin; i < end; i++)
        if (token_among(&tokens[i], "maybe_unused unused __unused__")) return true;

    const Token *before = &tokens[variable->specifiers.begin - 1];
    return before->mark == ')' && token_among(&before[-2], "unused __unused__");
}

// Adds what the tokens do with the local. Returns whether the status need not be followed further.
static bool visit_tokens(const Trail *trail, Range range) {
    const Code *code = trail->graphs->code;
    const Local *local = trail->local;
    bool is_settled = false;

    for (size_t i = local_mention_from(local, range.begin);
         i < local->mentions.count && local->mentions.items[i] < range.end; i++) {
        int at = local->mentions.items[i];
        const Token *token = &code->tokens[at];
        if (!token->statement) continue;

        // Under `?:` or `&&` an assignment may not happen.
        if (declares_local(code, at))
            is_settled = true;
        else if (token[1].mark == '=')
            is_settled |= at == token->statement->range.begin;
        else
            is_settled |= add_use(*trail, (Range){at, at + 1});
    }
    return is_settled;
}

static void visit_paths(const Trail *trail, const Statement *store) {
    Arena scratch = {0};
    Map seen = {0};
    Array(const Statement *) pending = {0};
    array_push(&scratch, &pending, store);

    while (pending.count) {
        const Statement *statement = pending.items[--pending.count];
        array_each (each, &statement->next) {
            const Statement *next = *each;
            if (next->range.begin > trail->local->scope_end ||
                !map_add(&scratch, &seen, MAP_KEY(next)))
                continue;
            if (next->kind > STATEMENT_THROW || !visit_tokens(trail, next->range))
                array_push(&scratch, &pending, next);
        }
    }
    arena_free(&scratch);
}

static void follow_local(Trail trail, const Statement *store, int from) {
    const Local *local = trail.local;
    if (!local) return;

    const Token *tokens = trail.graphs->code->tokens;
    int at = local->parameter >= 0 && store == store->body->root ? local->variable.name
                                                                 : store->range.begin;
    if (!tokens[at].statement) return;

    if (store->body != local->body || escapes(trail.graphs, local)) {
        add_consumer(&trail,
                     (Consumer){.kind = CONSUMER_OTHER, .node = node_of(trail.graphs, store)}, at);
        return;
    }
    if (is_marked_unused(tokens, &local->variable))
        add_consumer(&trail, (Consumer){.kind = CONSUMER_DISCARD}, at);

    // A variable that is set once and read once needs no walk to a read that may be far away.
    bool is_declaration = local->parameter >= 0 ? store == store->body->root
                                                : range_holds(store->range, local->variable.name);
    if (is_declaration && local->mentions.count <= 2)
        visit_tokens(&trail, (Range){from, local->scope_end});
    else if (store == store->body->root || !visit_tokens(&trail, (Range){from, store->range.end}))
        visit_paths(&trail, store);
}

static Value *new_value(Routine *routine) {
    Value value = {.routine = routine};
    return arena_keep(routine->arena, value);
}

Value *value_of(Graphs *graphs, Range expression) {
    Value *value =
        new_value(node_of(graphs, graphs->code->tokens[expression.begin].statement)->routine);
    add_use((Trail){.graphs = graphs, .value = value}, expression);
    return value;
}

// A status, or a template's parameter.
static bool may_be_status(const Context *context, Type type) {
    type.is_reference = false;
    if (type.is_pointer || !type.name) return false;
    if (type_library(context->scope, type, context->nest) || symbol_among(type.name, "auto"))
        return true;
    return !type.name->is_keyword && !type.qualifier && !text_ends_with(type.name->text, "_t") &&
           !namesakes_of(context->scope, type.name)->all.count;
}

static void find_parameters(Graphs *graphs, const Body *body) {
    const BodyGraph *graph = &graphs->bodies[body->index];
    Routine *routine = graph->routine;
    int open = body_parameters(body);
    if (open < 0 || graph->context.is_on_device || routine->entry != node_of(graphs, body->root))
        return;

    Variables parameters = parameters_of(graphs->scratch, graphs->code->tokens, open);
    array_each (each, &parameters) {
        Value *value = may_be_status(&graph->context, each->type) ? new_value(routine) : NULL;
        const Local *local = local_at(graphs->code, each->name);
        if (value && local)
            follow_local((Trail){graphs, value, local, false, 1}, body->root, body->range.begin);
        array_push(routine->arena, &routine->parameters, value);
    }
}

// A function that returns a `bool` may return what it has read of the last error.
static bool may_return_status(const Event *event) {
    const Declarations *own = &event->callee.own.declarations;
    if (event->kind != NODE_CALL || event->call.open < 0) return false;
    return event->callee.lambda || (own->count && (event->node->is_transparent ||
                                                   symbol_among(own->items[0]->type.name, "bool")));
}

void values_find(Graphs *graphs) {
    array_each (body, &graphs->code->bodies) find_parameters(graphs, *body);

    array_each (each, &graphs->events) {
        Event *event = *each;
        if (event->callee.library || event->kind == NODE_READ) give_value(graphs, event);
        if (event->kind == NODE_READ && stands_in_assert(graphs->code, event->call.range.begin))
            event->node->role = ROLE_PEEK_ERROR;
    }

    // Which calls are handed a status is known by now.
    array_each (each, &graphs->events) {
        Event *event = *each;
        if (may_return_status(event)) give_value(graphs, event);
        if (event->kind != NODE_CALL || !event->callee.own.declarations.count ||
            event->call.open < 0)
            continue;

        event->node->is_result_tested =
            event->node->callees->candidates.items[0]->type.is_pointer &&
            result_is_tested(graphs->code, event->call);
        event->node->is_output_tested = outputs_of(graphs->code, event->call, false).is_tested;
    }
}
