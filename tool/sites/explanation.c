// Describes the nodes of a path.
#include "sites/explanation.h"

#include "flow/path_search.h"
#include "flow/slot.h"

static Step step_at(Arena *arena, const Node *node, const char *text) {
    Project *project = node->routine->project;
    File *file = node->routine->file;
    uint32_t line = project_line_of(project, file, node->offset);
    return (Step){arena_printf(arena, "%s", file->path), line, text};
}

static const char *name_of(const Routine *routine) {
    const Function *function = routine->function;
    if (function && function->declaration) return function->declaration->name->text.bytes;
    return function ? "the lambda" : "the code";
}

static const char *loss_at(Arena *arena, const Node *node) {
    switch (node->kind) {
    case NODE_EXIT:
        return arena_printf(arena,
                            "%s ends with the error unread, and no caller is known to read it",
                            name_of(node->routine));
    case NODE_READ:
        return "the last error is taken here, and the default build does not look at it";
    case NODE_CLEAR: return "Thrust or CUB empties the slot here";
    case NODE_THROW: return "this throw leaves the error unread";
    case NODE_FINISH:
    case NODE_STOP: return "the program ends here with the error unread";
    case NODE_REFERENCE:
        return "the function's address is taken here, so not all of its callers are known";
    default: return "this call comes before any read, and may clear or hide the error";
    }
}

static void add_path(Arena *arena, Steps *steps, const Nodes *path, const char *end) {
    array_each (each, path) {
        const Node *node = *each;
        const char *text = node->kind == NODE_EXIT
                               ? arena_printf(arena, "%s returns", name_of(node->routine))
                               : arena_printf(arena, "to this call in %s", name_of(node->routine));
        if (each == array_last(path)) text = end ? end : loss_at(arena, node);
        array_push(arena, steps, step_at(arena, node, text));
    }
}

static void add_consumers(Arena *arena, Steps *steps, const Value *value) {
    static const char *const texts[] = {
        [CONSUMER_DISCARD] = "the status is dropped on purpose here",
        [CONSUMER_ASSERT] = "the status is asserted here",
        [CONSUMER_TEST] = "the status is tested, and this is the line that a failure leads to",
        [CONSUMER_RETURN] = "the status is returned here",
        [CONSUMER_CALL] = "the status is handed to a function here",
        [CONSUMER_CHECK] = "the status is handed to a check here",
        [CONSUMER_OTHER] = "the status is used here"};
    if (value->consumers.count)
        array_push(
            arena, steps,
            step_at(arena, value->consumers.items->node, texts[value->consumers.items->kind]));
}

Steps explanation_of(Arena *arena, const Event *event, const Sighting *sighting) {
    Steps steps = {0};
    Node *node = event->node;
    bool is_launch = event->kind == NODE_LAUNCH;
    if (!is_launch) add_consumers(arena, &steps, node->value);
    if (is_launch && !(sighting->within & ANY_ALL) && (sighting->within & STRICT_READ))
        return steps;

    const Condition *context = context_of_event(event);
    unsigned pending = is_launch ? LAUNCH_PENDING : CALL_PENDING;
    unsigned lost = sighting->in_all & (LAUNCH_LOST | LAUNCH_THROWN | CALL_LOST);
    if (sighting->in_all && (is_launch || event->callee.in_table)) {
        unsigned read = is_launch ? LAUNCH_READ | LAUNCH_RETURNED : CALL_READ;
        Nodes path = path_search(arena, node, context, pending, lost ? lost : read);
        add_path(arena, &steps, &path, lost ? NULL : "the last error is read here");
    }

    if (lost && (sighting->in_all & (ANY_LIVE_READ | ANY_RETURNED))) {
        Nodes path = path_search(arena, node, context, ANY_PENDING, ANY_LIVE_READ | ANY_RETURNED);
        add_path(arena, &steps, &path,
                 "on some path the last error is read here, and the program may go on");
    }
    return steps;
}
