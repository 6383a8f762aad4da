// Gives each statement a chain of nodes, and joins the chains as the statements are linked.
#include "flow/graph.h"

#include "flow/failure.h"
#include "syntax/head.h"

// What must be run on the way out of a block: a destructor, or the end of a parallel region.
typedef struct Cleanup {
    Event event;
    int depth;
    const struct Cleanup *outer;
} Cleanup;

typedef struct {
    Graphs *graphs;
    Arena *arena;
    Scope *scope;
    const Variant *variant;
    const Token *tokens;
} Builder;

// Those in force before a statement, and after it or inside it.
typedef struct Cleanups {
    const Cleanup *before, *after, *for_next_part;
} Cleanups;

static void add_edge(const Builder *builder, Node *from, Node *to, bool is_exceptional) {
    Edge edge = {.to = to, .is_exceptional = is_exceptional, .next = from->edges};
    from->edges = arena_keep(builder->arena, edge);
}

static Node *add_node(const Builder *builder, Routine *routine, NodeKind kind, int token) {
    const Token *at = &builder->tokens[token < builder->graphs->code->count ? token : token - 1];
    const Condition *condition = at->arm ? at->arm->condition : NULL;
    routine_add_arm(routine, builder->scope, condition);

    Node node = {.kind = (uint8_t)kind,
                 .offset = token_origin(at),
                 .routine = routine,
                 .condition = condition};
    return arena_keep(builder->arena, node);
}

// An unnamed lambda is taken to run where it stands, as those of dispatch macros do, unless it is
// handed to a thread or kept for later.
static bool runs_in_place(const Body *body) {
    if (body->kind != BODY_LAMBDA) return body->kind == BODY_ARGUMENT || body->kind == BODY_VALUE;
    const Token *tokens = body->code->tokens;
    if (tokens[body->range.end].mark == '(') return true;
    if (body->name >= 0 || body->host->declarative) return false;

    int open = token_group(tokens, body->head.begin);
    if (open < 0) return false;
    int name = callee_before(body->code, open);
    const char *keepers =
        "thread jthread async emplace emplace_back push push_back submit enqueue post";
    return name < 0 || !(token_among(&tokens[name], keepers) ||
                         token_among(&tokens[name - 1], "thread jthread"));
}

static Routine *add_routine(const Builder *builder, const Body *body, BodyGraph *graph) {
    Project *project = builder->scope->project;
    const Arm *arm = builder->tokens[body->range.begin].arm;
    Routine made = {.arena = builder->arena,
                    .project = project,
                    .file = builder->scope->file,
                    .condition = arm && body->kind != BODY_FILE ? arm->condition : NULL,
                    .choice = builder->variant->condition,
                    .is_hidden = builder->variant->is_hidden};
    Routine *routine = arena_keep(builder->arena, made);
    routine_add_arm(routine, builder->scope, routine->choice);

    bool is_named =
        body->host && body->host->declarative && body->code->bodies.items[0]->kind == BODY_FILE;
    Declaration *declaration =
        is_named ? declaration_of_body(project, builder->scope->file, body) : NULL;
    if (declaration) {
        routine->function = function_of(project, declaration);
        graph->context.nest = declaration->nest;
        graph->context.is_on_device = !declaration->runs_on_host;
        graph->returns_status = type_library(builder->scope, declaration->type, declaration->nest);
    } else if (body->kind == BODY_LAMBDA) {
        Function lambda = {.project = project, .has_routines = true, .has_calls = true};
        routine->function = graph->function = arena_keep(builder->arena, lambda);
        array_push(builder->arena, &routine->function->routines, routine);
    }
    return routine;
}

static NodeKind kind_of_statement(const Builder *builder, const Statement *statement) {
    const Body *body = statement->body;
    if (statement->kind == STATEMENT_ARM) return NODE_ARM;
    if (statement == body->exit && !runs_in_place(body)) return NODE_EXIT;
    if (statement == body->leave) return NODE_EXIT;
    return builder->tokens[statement->range.begin].after_parallel && statement->parent ? NODE_FORK
                                                                                       : NODE_STEP;
}

static const Cleanup *with_cleanup(const Builder *builder, const Cleanup *outer, Event event) {
    Cleanup cleanup = {event, outer ? outer->depth + 1 : 1, outer};
    return arena_keep(builder->graphs->scratch, cleanup);
}

static const Cleanup *with_objects(const Builder *builder, const BodyGraph *graph,
                                   const Statement *statement, const Cleanup *cleanup) {
    const Code *code = builder->graphs->code;
    for (int i = statement->range.begin;
         statement->kind == STATEMENT_SIMPLE && i < statement->range.end;
         i = token_skip(code->tokens, i)) {
        const Local *local = local_at(code, i);
        Event event = local && local->variable.name == i ? destruction_of(&graph->context, local)
                                                         : (Event){0};
        if (event.kind &&
            !range_has(code->tokens, local->variable.specifiers, "static extern thread_local"))
            cleanup = with_cleanup(builder, cleanup, event);
    }
    return cleanup;
}

static Cleanups *find_cleanups(const Builder *builder, const BodyGraph *graph, const Body *body) {
    Cleanups *all = arena_new(builder->graphs->scratch, Cleanups, body->statements.count);
    array_each (each, &body->statements) {
        const Statement *statement = *each;
        if (!statement->parent || statement == body->exit || statement == body->leave) continue;
        Cleanups *own = &all[statement->index];
        Cleanups *parent = &all[statement->parent->index];

        own->before = parent->for_next_part;
        own->after = parent->for_next_part = with_objects(builder, graph, statement, own->before);
        if (kind_of_statement(builder, statement) == NODE_FORK)
            own->after = with_cleanup(builder, own->after,
                                      (Event){.kind = NODE_JOIN, .call.range = statement->range});
        own->for_next_part = own->after;
    }
    return all;
}

// The `try` whose handlers an exception at the statement would reach, or NULL.
static const Statement *try_around(const Statement *statement) {
    for (; statement->parent; statement = statement->parent)
        if (statement->parent->kind == STATEMENT_TRY && statement->kind != STATEMENT_CATCH)
            return statement->parent;
    return NULL;
}

// `if (abort) exit(1);`, where the parameter is `bool abort = true`
static bool tests_default_true(const Code *code, const Statement *statement) {
    const Local *local =
        statement->kind == STATEMENT_TEST && statement->range.end == statement->range.begin + 1
            ? local_at(code, statement->range.begin)
            : NULL;
    return local && local->parameter >= 0 &&
           local->variable.value.end == local->variable.value.begin + 1 &&
           token_is(&code->tokens[local->variable.value.begin], "true");
}

static bool fails_main(const Builder *builder, const Statement *statement) {
    const Body *body = statement->body;
    if (statement->kind != STATEMENT_RETURN || body->name < 0 ||
        !token_is(&builder->tokens[body->name], "main"))
        return false;
    return runs_after_failure(builder->graphs, statement);
}

static bool returns_failure(const Builder *builder, const BodyGraph *graph,
                            const Statement *statement) {
    if (statement->kind != STATEMENT_RETURN || !graph->returns_status) return false;
    Range value = without_parentheses(builder->tokens,
                                      (Range){statement->range.begin + 1, statement->range.end});
    const Symbol *name = builder->tokens[value.begin].symbol;
    return value.end != value.begin + 1 || !name || name->constant != CONSTANT_SUCCESS;
}

// Most statements do nothing to a status or to the slot, and share the node of the next.
static bool needs_node(const Builder *builder, const BodyGraph *graph, const Statement *statement) {
    if (statement->next.count != 1 || graph->events[statement->index].count || !statement->parent)
        return true;
    bool may_loop = statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_DO ||
                    statement->kind == STATEMENT_TEST;
    if (kind_of_statement(builder, statement) != NODE_STEP || may_loop ||
        fails_main(builder, statement) || returns_failure(builder, graph, statement))
        return true;

    const Cleanups *own = &graph->cleanups[statement->index];
    return own->before != own->after ||
           own->after != graph->cleanups[statement->next.items[0]->index].before;
}

static void add_statements(const Builder *builder, BodyGraph *graph, const Body *body) {
    Arena *scratch = builder->graphs->scratch;
    graph->cleanups = find_cleanups(builder, graph, body);
    graph->events = arena_new(scratch, Events, body->statements.count);
    graph->nodes = arena_new(scratch, Node *, body->statements.count);
    array_each (each, &body->statements) {
        const Statement *statement = *each;
        graph->events[statement->index] = events_of(&graph->context, statement);
        int token = statement == body->root ? body->range.begin : statement->range.begin;
        if (needs_node(builder, graph, statement))
            graph->nodes[statement->index] =
                add_node(builder, graph->routine, kind_of_statement(builder, statement), token);
    }

    for (size_t i = body->statements.count; i-- > 0;) {
        const Statement *next = body->statements.items[i];
        while (!graph->nodes[next->index]) next = next->next.items[0];
        graph->nodes[i] = graph->nodes[next->index];
    }
}

static void start_body(const Builder *builder, const Body *body) {
    Graphs *graphs = builder->graphs;
    BodyGraph *graph = &graphs->bodies[body->index];
    if (body->host) {
        const BodyGraph *host = &graphs->bodies[body->host->body->index];
        graph->context = host->context;
        graph->returns_status = host->returns_status && body->kind != BODY_LAMBDA;
        graph->routine = runs_in_place(body) ? host->routine : add_routine(builder, body, graph);
    } else {
        graph->context = (Context){graphs->scratch, builder->scope, graphs->code, NULL, false};
        graph->routine = add_routine(builder, body, graph);
    }
    graph->after_failure = statements_after_failure(&graph->context, body);

    add_statements(builder, graph, body);
    if (!graph->routine->entry) graph->routine->entry = graph->nodes[body->root->index];
}

// A function that does nothing but return the last error is a query.
static void note_role(Routine *routine, const Event *event) {
    bool reads = event->kind == NODE_READ;
    if ((!event->callee.in_table && event->kind != NODE_LAUNCH) || (reads && routine->has_cuda))
        return;

    Role role = reads ? ROLE_QUERY : event->callee.role;
    routine->role =
        !role_is_careful(role) || (routine->has_cuda && role != routine->role) ? ROLE_PLAIN : role;
    routine->has_cuda = true;
}

// Of the statement, or of one that its body runs in.
static bool is_in_try(const Statement *statement) {
    for (; statement; statement = runs_in_place(statement->body) ? statement->body->host : NULL) {
        const Statement *try = try_around(statement);
        if (try && try->other) return true;
    }
    return false;
}

static Node *add_event(const Builder *builder, const BodyGraph *graph, Event *event) {
    Node *node = event->node =
        add_node(builder, graph->routine, event->kind, event->call.range.begin);
    note_role(graph->routine, event);
    node->role = (uint8_t)event->callee.role;
    node->is_optional = event->is_optional;
    node->is_transparent = event->is_transparent;

    const Visible *own = &event->callee.own;
    if ((event->kind != NODE_CALL && event->kind != NODE_REFERENCE) ||
        (!own->declarations.count && !event->callee.lambda))
        return node;

    node->has_outside_twin = has_outside_twin(&graph->context, &own->declarations, node->condition);
    node->callees = arena_new(builder->arena, Callees, 1);
    array_reserve(builder->arena, &node->callees->candidates, own->declarations.count);
    array_each (each, &own->declarations) {
        array_push(builder->arena, &node->callees->candidates, *each);
        node->is_guess |= !own->is_sure && owner_of(*each) != owner_of(own->declarations.items[0]);
    }

    Function *lambda =
        event->callee.lambda ? builder->graphs->bodies[event->callee.lambda->index].function : NULL;
    if (lambda) {
        array_push(builder->arena, &node->callees->functions, lambda);
        array_push(builder->arena, &lambda->calls, node);
    }
    return node;
}

// Returns the node after the body.
static Node *add_inner_body(const Builder *builder, const Body *body, Node *before) {
    Node *after = add_node(builder, before->routine, NODE_STEP, body->range.end - 1);
    const Token *next = &builder->tokens[body->range.end];
    bool is_sure = body->kind != BODY_LAMBDA || next->mark == '(' ||
                   (next->mark == ')' && next[1].mark == '(');

    add_edge(builder, before, node_of(builder->graphs, body->root), !is_sure);
    before->edges->is_unsure = !is_sure;
    add_edge(builder, node_of(builder->graphs, body->exit), after, false);
    if (!is_sure) add_edge(builder, before, after, false);
    return after;
}

// Returns the statement's last node.
static Node *add_events(const Builder *builder, const BodyGraph *graph,
                        const Statement *statement) {
    Graphs *graphs = builder->graphs;
    Node *last = graph->nodes[statement->index];
    bool follows_unknown = false;

    array_each (event, &graph->events[statement->index]) {
        if (event->body) {
            if (runs_in_place(event->body)) last = add_inner_body(builder, event->body, last);
            follows_unknown = false;
            continue;
        }
        if (event->kind == NODE_FINISH && runs_after_failure(graphs, statement))
            event->kind = NODE_STOP;

        // Calls of unknown functions in a row do no more than one.
        bool is_unknown = event->kind == NODE_CALL && !event->callee.own.declarations.count &&
                          !event->callee.lambda && !event->callee.library &&
                          !event->is_transparent && !event->is_optional;
        if (is_unknown && follows_unknown) {
            event->node = last;
        } else {
            add_edge(builder, last, add_event(builder, graph, event), false);
            last = event->node;
            last->is_in_try = is_in_try(statement);
        }
        follows_unknown = is_unknown;
        array_push(graphs->scratch, &graphs->events, event);
        if (event->call.open >= 0) graphs->by_open[event->call.open] = event;
    }
    return last;
}

static void add_way(const Builder *builder, const BodyGraph *graph, Node *from, Node *to,
                    Cleanups cleanups, bool is_exceptional) {
    for (const Cleanup *each = cleanups.after, *kept = cleanups.before; each && each != kept;) {
        if (kept && kept->depth >= each->depth) {
            kept = kept->outer;
            continue;
        }
        Event event = each->event;
        Node *node = add_event(builder, graph, &event);
        array_push(builder->graphs->scratch, &builder->graphs->events,
                   arena_keep(builder->graphs->scratch, event));
        add_edge(builder, from, node, is_exceptional);
        from = node;
        each = each->outer;
    }
    add_edge(builder, from, to, is_exceptional);
}

static void link_statement(const Builder *builder, const BodyGraph *graph,
                           const Statement *statement) {
    const Cleanups *cleanups = graph->cleanups;
    Node *last = add_events(builder, graph, statement);
    bool throws = statement->kind == STATEMENT_THROW;
    last->returns_failure = returns_failure(builder, graph, statement);
    last->tests_default = tests_default_true(builder->graphs->code, statement);

    const Statement *try =
        throws || last != graph->nodes[statement->index] ? try_around(statement) : NULL;
    for (const Statement *handler = try ? try->other : NULL; handler; handler = handler->sibling)
        add_edge(builder, last, graph->nodes[handler->index], !throws);

    if ((throws && !try) || fails_main(builder, statement)) {
        Node *end = add_node(builder, graph->routine, throws ? NODE_THROW : NODE_STOP,
                             statement->range.begin);
        end->is_spelled = !builder->tokens[statement->range.begin].macro &&
                          !runs_after_failure(builder->graphs, statement);
        add_way(builder, graph, last, end,
                (Cleanups){.after = throws ? cleanups[statement->index].after : NULL}, false);
        return;
    }

    bool takes_first = last->tests_default && runs_after_failure(builder->graphs, statement);
    bool has_failed = tests_known_failure(&graph->context, statement);
    for (size_t i = 0; i < (takes_first ? 1 : statement->next.count); i++) {
        if (has_failed && !failure_can_take(&graph->context, statement, i, NULL)) continue;
        const Statement *next = statement->next.items[i];
        Cleanups between = {.before = cleanups[next->index].before,
                            .after = cleanups[statement->index].after};
        add_way(builder, graph, last, graph->nodes[next->index], between,
                !has_failed && is_failure_edge(&graph->context, statement, i));
        last->edges->is_else = i > 0;
    }
}

Graphs *graphs_build(Arena *arena, Arena *scratch, Scope *scope, const Variant *variant) {
    const Code *code = variant->code;
    Graphs *graphs = arena_new(scratch, Graphs, 1);
    *graphs = (Graphs){.scratch = scratch,
                       .code = code,
                       .bodies = arena_new(scratch, BodyGraph, code->bodies.count),
                       .by_open = arena_new(scratch, Event *, code->count)};
    Builder builder = {graphs, arena, scope, variant, code->tokens};
    namesakes_of(scope, NULL);

    array_each (body, &code->bodies) start_body(&builder, *body);
    array_each (body, &code->bodies) {
        const BodyGraph *graph = &graphs->bodies[(*body)->index];
        array_each (statement, &(*body)->statements)
            if (needs_node(&builder, graph, *statement))
                link_statement(&builder, graph, *statement);
    }
    return graphs;
}

bool runs_after_failure(const Graphs *graphs, const Statement *statement) {
    for (; statement && !statement->declarative; statement = statement->body->host)
        if (graphs->bodies[statement->body->index].after_failure[statement->index]) return true;
    return false;
}
