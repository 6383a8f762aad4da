// Plain searches of the graphs. Only a site whose fix is in question starts one.
#include "flow/handler.h"

#include "flow/function.h"
#include "flow/slot.h"
#include "flow/status.h"

typedef struct {
    Node *node;
    bool is_called; // the search came by a call, and goes on after that by itself
} Visit;

typedef struct {
    Arena arena;
    Project *project;
    Array(Visit) pending;
    Map seen[2]; // by `is_called`
    NodeList reads;
} Search;

static void visit(Search *search, Node *node, bool is_called) {
    if (map_add(&search->arena, &search->seen[is_called], MAP_KEY(node)))
        array_push(&search->arena, &search->pending, (Visit){node, is_called});
}

// A read that runs only once another call has failed finds that call's error.
static void visit_next(Search *search, const Node *node, bool is_called) {
    for (const Edge *edge = node->edges; edge; edge = edge->next)
        if (!edge->is_exceptional || edge->is_unsure) visit(search, edge->to, is_called);
}

static void visit_bodies(Search *search, Function *function) {
    function_with_routines(search->project, function);
    array_each (routine, &function->routines) visit(search, (*routine)->entry, true);
}

static void visit_callers(Search *search, Function *function) {
    if (!function || !map_add(&search->arena, &search->seen[false], MAP_KEY(function)) ||
        !(slot_in_callers(search->project, function) & ANY_READ))
        return;
    array_each (call, &function->calls) visit_next(search, *call, false);
}

static bool returns_last_error(const Function *function) {
    array_each (routine, &function->routines)
        if (slot_from((*routine)->entry, NULL) & ANY_RETURNED) return true;
    return false;
}

static void follow(Search *search, Visit at) {
    Node *node = at.node;
    unsigned outlook = slot_from(node, NULL);
    if (!(outlook & (ANY_READ | ANY_RETURNED))) {
        if ((outlook & ANY_PENDING) && !at.is_called)
            visit_callers(search, node->routine->function);
        return;
    }

    unsigned effect = slot_effect(node, NULL);
    bool is_read = node->kind == NODE_READ;
    if (node->kind == NODE_CALL && (effect & (ANY_READ | ANY_RETURNED))) {
        const Functions *functions = functions_called(node);
        array_each (function, functions) {
            visit_bodies(search, *function);
            is_read |= returns_last_error(*function);
        }
    }

    // `return cudaGetLastError();` leaves it to the call that the search came by.
    bool is_left_to_call = at.is_called && (effect & ANY_RETURNED);
    if (is_read && (effect & (ANY_READ | ANY_RETURNED)) && !is_left_to_call)
        array_push(&search->arena, &search->reads, node);
    if (effect & ANY_PENDING) visit_next(search, node, at.is_called);
}

// All that can run in the function, on any path.
static NodeList nodes_of(Arena *arena, Function *function) {
    NodeList nodes = {0};
    Search all = {.project = function->project};
    visit_bodies(&all, function);
    while (all.pending.count) {
        Node *node = all.pending.items[--all.pending.count].node;
        array_push(arena, &nodes, node);
        for (const Edge *edge = node->edges; edge; edge = edge->next) visit(&all, edge->to, true);
    }
    arena_free(&all.arena);
    return nodes;
}

// The calls and launches at the offset: one for each choice of definitions.
static bool start_after(Search *search, Function *function, uint32_t offset) {
    bool is_found = false;
    NodeList nodes = nodes_of(&search->arena, function);
    array_each (node, &nodes) {
        bool is_site = (*node)->kind == NODE_LAUNCH || (*node)->value;
        if (!is_site || (*node)->offset != offset) continue;
        visit_next(search, *node, false);
        is_found = true;
    }
    return is_found;
}

bool find_later_reads(Arena *arena, Function *function, uint32_t offset, NodeList *reads) {
    Search search = {.project = function->project};
    bool is_found = start_after(&search, function, offset);
    while (search.pending.count) follow(&search, search.pending.items[--search.pending.count]);

    array_each (read, &search.reads) array_push(arena, reads, *read);
    arena_free(&search.arena);
    return is_found;
}

static bool leads_to_site(Project *project, Node *start, uint32_t offset) {
    Search search = {.project = project};
    visit(&search, start, true);

    bool leads = false;
    while (search.pending.count && !leads) {
        Node *node = search.pending.items[--search.pending.count].node;
        leads = node->kind == NODE_LAUNCH && node->offset == offset;
        for (const Edge *edge = node->edges; edge && (slot_effect(node, NULL) & ANY_PENDING);
             edge = edge->next)
            visit(&search, edge->to, true);
    }
    arena_free(&search.arena);
    return leads;
}

// `if (cudaMallocHost(&p, n)) p = malloc(n);` or `(void)cudaHostUnregister(p);`
static bool is_left_behind(Project *project, Node *call, uint32_t offset) {
    if (call->kind != NODE_RUNTIME_CALL || !call->value || call->role == ROLE_WAIT ||
        call->role == ROLE_QUERY)
        return false;
    if (!call->value->consumers.count)
        return call->role == ROLE_ALLOCATE && call->is_output_tested &&
               leads_to_site(project, call, offset);

    array_each (consumer, &call->value->consumers) {
        Node *start = consumer->kind == CONSUMER_TEST ? consumer->node : call;
        bool goes_on = consumer->kind == CONSUMER_DISCARD ||
                       (consumer->kind == CONSUMER_TEST &&
                        (reaction_of(call->value, NULL) & REACTION_GOES_ON));
        if (goes_on && start->routine == call->routine && leads_to_site(project, start, offset))
            return true;
    }
    return false;
}

NodeList failures_before(Arena *arena, Function *function, uint32_t offset) {
    Arena scratch = {0};
    NodeList calls = {0};
    NodeList nodes = nodes_of(&scratch, function);
    array_each (node, &nodes)
        if (is_left_behind(function->project, *node, offset)) array_push(arena, &calls, *node);
    arena_free(&scratch);
    return calls;
}

bool some_caller(Function *function, bool stops_at_try, CallerTest *holds, const void *context) {
    typedef struct {
        Function *function;
        size_t distance;
    } Reached;

    Arena arena = {0};
    Map seen = {0};
    Array(Reached) queue = {0};
    array_push(&arena, &queue, (Reached){function, 0});

    bool is_found = false;
    for (size_t i = 0; i < queue.count && !is_found; i++) {
        Reached callee = queue.items[i];
        array_each (call, &function_with_calls(function->project, callee.function)->calls) {
            Function *caller = (*call)->routine->function;
            if (!caller || (*call)->is_guess || (stops_at_try && (*call)->is_in_try)) continue;
            is_found |= holds(*call, callee.distance, context);
            if (map_add(&arena, &seen, MAP_KEY(caller)))
                array_push(&arena, &queue, (Reached){caller, callee.distance + 1});
        }
    }
    arena_free(&arena);
    return is_found;
}
