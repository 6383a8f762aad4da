// A search by breadth over the solved graphs.
#include "flow/path_search.h"

#include "flow/function.h"
#include "flow/slot.h"

typedef struct Visited {
    Node *node;
    const Condition *context;
    bool has_run; // the path goes on from its end
    const struct Visited *before;
} Visited;

typedef struct {
    Arena *arena;
    Array(Visited *) queue;
    Map seen;
} Search;

static void enqueue(Search *search, Visited next) {
    uintptr_t key[] = {(uintptr_t)next.node, (uintptr_t)next.context, next.has_run};
    if (map_add(search->arena, &search->seen, MAP_KEY(key)))
        array_push(search->arena, &search->queue, arena_keep(search->arena, next));
}

static void add_path(Arena *arena, Nodes *path, const Visited *last) {
    for (const Visited *each = last; each->before; each = each->before)
        if (each == last || each->has_run || each->node->kind == NODE_EXIT)
            array_push(arena, path, each->node);

    for (size_t i = 0; i < path->count / 2; i++) {
        Node *node = path->items[i];
        path->items[i] = path->items[path->count - 1 - i];
        path->items[path->count - 1 - i] = node;
    }
}

// Returns whether the error is lost at the return.
static bool enqueue_callers(Search *search, const Visited *exit) {
    Routine *routine = exit->node->routine;
    if (!routine->function) return true;

    const Function *function = function_with_calls(routine->project, routine->function);
    size_t count = function->declaration ? function->call_count : function->calls.count;
    for (size_t i = 0; i < count; i++) {
        Node *call = function->calls.items[i];
        enqueue(search, (Visited){call, context_for(call->routine, call->condition), true, exit});
    }
    return !count || (function->declaration && function->declaration->kind == DECLARED_DESTRUCTOR);
}

Nodes path_search(Arena *arena, Node *start, const Condition *context, unsigned pending,
                  unsigned wanted) {
    Search search = {.arena = arena};
    Nodes path = {0};
    bool seeks_loss = wanted & (LAUNCH_LOST | CALL_LOST);
    if (pending == CALL_PENDING) pending |= CALL_PENDING_LATE;
    enqueue(&search, (Visited){start, context, true, NULL});

    for (size_t i = 0; i < search.queue.count && !path.count; i++) {
        const Visited *here = search.queue.items[i];
        Node *node = here->node;
        unsigned effect = here->has_run ? pending : slot_effect(node, here->context);

        bool is_unseen_call =
            here->has_run && i && (node->kind == NODE_REFERENCE || node->is_guess);
        bool is_lost =
            (node->kind == NODE_EXIT && enqueue_callers(&search, here)) || is_unseen_call;
        if ((effect & wanted) || (seeks_loss && is_lost)) add_path(arena, &path, here);

        for (const Edge *edge = node->edges; edge && (effect & pending); edge = edge->next)
            if (!edge->is_exceptional || pending == ANY_PENDING)
                enqueue(&search, (Visited){edge->to, here->context, false, here});
    }
    return path;
}
