// Goes by the file, then by the calls near the launch, then by the headers in sight.
#include "names/runtime.h"

// In tokens, to either side of the launch.
enum { NEARBY_REACH = 2000 };

// Of a call that every build with the launch has too.
static Library runtime_called(const Code *code, int at, const Condition *launch) {
    if (at < 0 || at >= code->count) return LIBRARY_NONE;
    const Token *token = &code->tokens[at];
    const ApiFunction *function = token->symbol ? token->symbol->function : NULL;
    if (!function || !library_has_slot(function->library)) return LIBRARY_NONE;

    // A macro may have another definition for the other vendor.
    return !token->macro && condition_follows(token->arm->condition, launch) ? function->library
                                                                             : LIBRARY_NONE;
}

static Library runtime_in_sight(const Scope *scope, const Condition *launch) {
    bool needs_hip = false;
    array_each (way, &scope->ways) {
        if (!condition_follows((*way)->condition, launch)) continue;
        if ((*way)->file->needs_cuda) return LIBRARY_RUNTIME;
        needs_hip |= file_is_for_hip((*way)->file);
    }
    return needs_hip ? LIBRARY_HIP : LIBRARY_RUNTIME;
}

Library runtime_of_launch(const Context *context, int launch) {
    const Scope *scope = context->scope;
    if (file_is_for_hip(scope->file)) return LIBRARY_HIP;
    if (!scope->mentions_hip) return LIBRARY_RUNTIME;

    const Condition *condition = context->code->tokens[launch].arm->condition;
    for (int distance = 1; distance < NEARBY_REACH; distance++) {
        Library nearest = runtime_called(context->code, launch + distance, condition);
        if (!nearest) nearest = runtime_called(context->code, launch - distance, condition);
        if (nearest) return nearest;
    }
    return runtime_in_sight(scope, condition);
}
