// The equations for the slot: one for each node, and one for the callers of each function.
#include "flow/slot.h"

#include "flow/function.h"
#include "flow/status.h"

enum {
    PENDING = SLOT_UNTOUCHED | CALL_PENDING_LATE,
    LOST = LAUNCH_LOST | CALL_LOST | STRICT_LOST,
    READ = LAUNCH_READ | CALL_READ | STRICT_READ,
    DECIDED = LAUNCH_LOST | ANY_LIVE_READ,
    OTHER_CALL = LAUNCH_PENDING | CALL_LOST | STRICT_PENDING | ANY_PENDING,
};

enum { MANY_BODIES = 16 };

unsigned slot_then(unsigned first, unsigned next) {
    unsigned both = first & ~(unsigned)PENDING;
    if (first & LAUNCH_PENDING) both |= next & LAUNCH_ALL;
    if (first & CALL_PENDING) both |= next & CALL_ALL;
    if (first & STRICT_PENDING) both |= next & STRICT_ALL;
    if (first & ANY_PENDING) both |= next & ANY_ALL;
    if (!(first & CALL_PENDING_LATE)) return both;

    if (next & (CALL_READ | CALL_READ_LATE)) both |= CALL_READ_LATE;
    if (next & (CALL_PENDING | CALL_PENDING_LATE)) both |= CALL_PENDING_LATE;
    return both | (next & CALL_LOST);
}

// Of an error that has become this value. `otherwise` is what happens where nothing looks at it.
static unsigned effect_of_value(Value *value, const Condition *context, unsigned otherwise) {
    if (!value) return READ | ANY_READ | ANY_LIVE_READ;

    unsigned effect = otherwise;
    if (is_read_by_default(value, context))
        effect = fate_of(value, context) & FATE_RETURNED
                     ? (READ & ~(unsigned)LAUNCH_READ) | LAUNCH_RETURNED
                     : READ;

    unsigned reaction = reaction_of(value, context);
    if (reaction) effect |= ANY_READ;
    if (reaction & (REACTION_THROWS | REACTION_GOES_ON)) effect |= ANY_LIVE_READ;
    return reaction & REACTION_RETURNED ? effect | ANY_RETURNED : effect;
}

// A function with nothing of CUDA in sight is not followed. The default build takes the choices of
// definitions that it can; if it can take none, all count.
static unsigned summary_of(Project *project, Function *function, const Condition *context) {
    if (function->declaration && !file_sees_cuda(project, function->declaration->file))
        return OTHER_CALL;

    function_with_routines(project, function);
    unsigned defaults = 0;
    array_each (routine, &function->routines)
        defaults |= builds_of_choice(*routine, context) & BUILD_DEFAULT;

    unsigned summary = function->routines.count ? 0 : OTHER_CALL;
    array_each (routine, &function->routines) {
        unsigned builds = defaults ? builds_of_choice(*routine, context) : BUILD_DEFAULT;
        unsigned each = builds ? slot_from((*routine)->entry, context_for(*routine, context)) : 0;
        summary |= builds & BUILD_DEFAULT ? each : each & ANY_ALL;
    }
    return summary;
}

static unsigned callees_equation(void *subject, const Condition *context) {
    const Functions *functions = subject;
    unsigned summary = 0;
    array_each (function, functions)
        summary |= summary_of((*function)->project, *function, context);
    return summary;
}

// A virtual function may have hundreds of bodies and of calls, which then share one summary.
static unsigned summary_of_callees(Node *call, const Condition *context) {
    const Functions *functions = functions_called(call);
    if (!functions->count) return OTHER_CALL;
    if (functions->count < MANY_BODIES) return callees_equation(&call->callees->functions, context);

    Project *project = call->routine->project;
    Flow *flow = flow_of(project);
    Text bodies = {(const char *)functions->items, functions->count * sizeof(Function *)};
    void **shared = map_slot(&project->arena, &flow->body_sets, bodies);
    if (!*shared) *shared = &call->callees->functions;

    const void *key[] = {*shared, context};
    Cell *cell = map_entry(&project->arena, &flow->set_summaries, MAP_KEY(key), Cell);
    return solver_ask(&flow->slot, cell, callees_equation, *shared, context);
}

// A function's `throw` is its own way of failing, and is not held against its caller's sites.
static unsigned effect_of_call(Node *call, const Condition *context) {
    unsigned summary = summary_of_callees(call, context_at(call, context));
    unsigned effect = summary & ~(unsigned)(LAUNCH_THROWN | LAUNCH_RETURNED | ANY_RETURNED |
                                            CALL_PENDING | CALL_PENDING_LATE | CALL_LOST);
    if (call->is_transparent && (summary & LAUNCH_PENDING)) effect |= CALL_PENDING;
    if (summary &
        (call->is_transparent ? LAUNCH_LOST : CALL_PENDING | CALL_PENDING_LATE | CALL_LOST))
        effect |= CALL_LOST;

    unsigned result = summary & (LAUNCH_RETURNED | ANY_RETURNED)
                          ? effect_of_value(call->value, context, LOST)
                          : 0;
    if (summary & LAUNCH_RETURNED) effect |= result & (LAUNCH_ALL | LOST);
    return summary & ANY_RETURNED ? effect | (result & ANY_ALL) : effect;
}

static unsigned effect_of_arm(const Node *arm, const Condition *context) {
    unsigned builds = builds_with(arm->routine, arm->condition, context);
    if (builds & BUILD_DEFAULT) return SLOT_UNTOUCHED;
    return builds ? ANY_PENDING : 0;
}

static unsigned effect_of_runtime_call(const Node *call, const Condition *context) {
    unsigned effect = LAUNCH_PENDING | CALL_PENDING | STRICT_LOST | ANY_PENDING;
    bool throws = call->value && (reaction_of(call->value, context) & REACTION_THROWS);
    return throws ? effect | ANY_THROWING_CHECK : effect;
}

static unsigned effect_when_run(Node *node, const Condition *context) {
    switch (node->kind) {
    case NODE_ARM: return effect_of_arm(node, context);
    case NODE_LAUNCH: return LAUNCH_PENDING | CALL_PENDING_LATE | STRICT_LOST | ANY_PENDING;
    case NODE_RUNTIME_CALL: return effect_of_runtime_call(node, context);
    case NODE_LIBRARY_CALL: return LAUNCH_PENDING | CALL_LOST | STRICT_LOST | ANY_PENDING;
    case NODE_READ:
        return effect_of_value(node->value, context,
                               node->role == ROLE_PEEK_ERROR ? SLOT_UNTOUCHED : LOST);
    case NODE_CALL: return effect_of_call(node, context);
    case NODE_JOIN: return SLOT_UNTOUCHED | LAUNCH_OTHER_THREAD;
    case NODE_THROW: return node->is_spelled ? LAUNCH_THROWN | CALL_LOST : 0;
    case NODE_STOP: return CALL_LOST; // nothing passes in silence
    case NODE_CLEAR:
    case NODE_FINISH: return LOST;
    default: return SLOT_UNTOUCHED;
    }
}

unsigned slot_effect(Node *node, const Condition *context) {
    unsigned effect = effect_when_run(node, context);
    return node->is_optional ? effect | SLOT_UNTOUCHED : effect;
}

unsigned slot_after(Node *node, const Condition *context) {
    unsigned outlook = node->kind == NODE_EXIT ? SLOT_UNTOUCHED : 0;
    for (const Edge *edge = node->edges; edge; edge = edge->next)
        outlook |= slot_from(edge->to, context) & (edge->is_exceptional ? ANY_ALL : ~0U);
    return outlook;
}

static unsigned node_equation(void *subject, const Condition *context) {
    Node *node = subject;
    unsigned effect = slot_effect(node, context);
    unsigned outlook = effect & PENDING ? slot_then(effect, slot_after(node, context)) : effect;

    // An error from before a parallel region stays with the thread that goes on after it.
    return node->kind == NODE_FORK ? outlook & ~(unsigned)LAUNCH_OTHER_THREAD : outlook;
}

unsigned slot_from(Node *node, const Condition *context) {
    Routine *routine = node->routine;
    return solver_ask(&flow_of(routine->project)->slot, cell_in(routine, &node->outlook, context),
                      node_equation, node, context);
}

unsigned slot_after_call(Node *call) {
    Routine *caller = call->routine;
    unsigned within = slot_after(call, context_for(caller, call->condition));

    // A reference, or a call that may be a namesake's, shows a reader at most, and covers nothing.
    if (call->kind == NODE_REFERENCE || call->is_guess) return slot_then(within, LOST) | LOST;
    return within & PENDING ? slot_then(within, slot_in_callers(caller->project, caller->function))
                            : within;
}

// Once one path loses the error and one leads to a live read, no other caller can change a verdict.
// So the callers are asked a few at a time.
static unsigned callers_equation(void *subject, const Condition *context) {
    (void)context;
    Function *function = subject;
    const Declaration *declaration = function->declaration;
    size_t count = declaration ? function->call_count : function->calls.count;
    bool has_default = false;
    unsigned outlook = function->callers.value;

    for (size_t i = 0; i < count; i++) {
        Node *call = function->calls.items[i];
        if (declaration && conditions_exclude(call->condition, declaration->condition)) continue;

        bool is_default = builds_of_choice(call->routine, call->condition) & BUILD_DEFAULT;
        has_default |= is_default;
        if (i < function->calls_asked && (outlook & DECIDED) != DECIDED)
            outlook |= slot_after_call(call) & (is_default ? ~0U : ANY_ALL);
    }

    // Most of a destructor's calls are not spelled.
    if (declaration && declaration->kind == DECLARED_DESTRUCTOR) outlook |= LOST;
    if (!has_default) outlook |= LOST;
    if ((outlook & DECIDED) == DECIDED) return outlook | LOST | READ | ANY_READ;

    Solver *solver = &flow_of(function->project)->slot;
    if (function->calls_asked < count && solver_wait(solver)) {
        function->calls_asked = (2 * function->calls_asked) + 1;
        return outlook | callers_equation(subject, NULL);
    }
    return outlook;
}

unsigned slot_in_callers(Project *project, Function *function) {
    if (!function) return LOST;
    function_with_calls(project, function);
    return solver_ask(&flow_of(project)->slot, &function->callers, callers_equation, function,
                      NULL);
}
