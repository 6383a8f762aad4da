// The equations for statuses. A checker function is seen through by way of its parameter's value.
#include "flow/status.h"

#include "flow/function.h"

enum { BUILDS = BUILD_DEFAULT | BUILD_ANY };

static unsigned ending_of(Node *node, const Condition *context);

static Solver *solver_for(const Routine *routine) {
    return &flow_of(routine->project)->statuses;
}

static Value *parameter_of(const Routine *routine, size_t index) {
    return index < routine->parameters.count ? routine->parameters.items[index] : NULL;
}

static Library library_taken(const Function *function, size_t argument) {
    const Declaration *head = function->declaration;
    const Symbol *type =
        head && argument < head->parameters.count ? head->parameters.items[argument].name : NULL;
    return type ? type->status_type : LIBRARY_NONE;
}

// `check(cufftResult)` is not called for the runtime's status, beside a `check(cudaError_t)`.
static bool is_other_overload(const Value *value, const Consumer *consumer,
                              const Function *function) {
    Library taken = library_taken(function, consumer->argument);
    if (!taken || !value->library || taken == value->library) return false;

    const Functions *functions = functions_called(consumer->node);
    array_each (each, functions)
        if (library_taken(*each, consumer->argument) == value->library) return true;
    return false;
}

static unsigned fate_in_call(const Value *value, const Consumer *consumer,
                             const Condition *context) {
    Node *call = consumer->node;
    const Functions *functions = functions_called(call);
    unsigned fate = functions->count ? 0 : BUILDS;

    array_each (function, functions) {
        if (is_other_overload(value, consumer, *function)) continue;
        function_with_routines(call->routine->project, *function);
        bool is_alone = (*function)->routines.count == 1;
        array_each (each, &(*function)->routines) {
            Value *parameter = parameter_of(*each, consumer->argument);
            unsigned there = parameter
                                 ? fate_of(parameter, context_for(*each, context_at(call, context)))
                                 : BUILDS;
            unsigned builds =
                is_alone ? BUILDS : builds_of_choice(*each, context_at(call, context));
            fate |= there & (builds | FATE_ASSERTED | FATE_RETURNED);
        }
    }

    if (!(fate & FATE_RETURNED)) return fate | FATE_HANDED_ON;
    return (fate & ~(unsigned)FATE_RETURNED) | FATE_HANDED_ON |
           (call->value ? fate_of(call->value, context) : BUILDS);
}

static unsigned fate_equation(void *subject, const Condition *context) {
    const Value *value = subject;
    unsigned fate = 0;
    array_each (consumer, &value->consumers) {
        unsigned builds = builds_with(value->routine, consumer->condition, context);
        if (!builds) continue;

        switch (consumer->kind) {
        case CONSUMER_DISCARD: fate |= FATE_DISCARDED; break;
        case CONSUMER_RETURN: fate |= FATE_RETURNED; break;
        case CONSUMER_ASSERT: fate |= FATE_ASSERTED | (builds & ~(unsigned)BUILD_RELEASE); break;
        case CONSUMER_CALL:
            fate |= fate_in_call(value, consumer, context) & (builds | ~(unsigned)BUILDS);
            break;
        default: fate |= builds;
        }
    }
    return fate;
}

unsigned fate_of(Value *value, const Condition *context) {
    return solver_ask(solver_for(value->routine), cell_in(value->routine, &value->fate, context),
                      fate_equation, value, context);
}

bool is_read_by_default(Value *value, const Condition *context) {
    unsigned fate = fate_of(value, context);
    unsigned needed = builds_with(value->routine, NULL, context);
    unsigned of_choice = builds_of_choice(value->routine, context);
    if (of_choice & BUILD_DEFAULT) needed &= of_choice;
    return (fate & FATE_RETURNED) || (fate & needed) == needed;
}

static unsigned ending_after(const Node *node, const Condition *context) {
    unsigned ending = 0;
    for (const Edge *edge = node->edges; edge; edge = edge->next)
        ending |= ending_of(edge->to, context);
    return ending;
}

// Of a call whose functions may return, throw or end the program.
static unsigned ending_of_call(Node *call, unsigned inside, const Condition *context) {
    unsigned ending = inside & (REACTION_ENDS | REACTION_THROWS);
    if (call->has_outside_twin) inside |= REACTION_GOES_ON;
    return (inside & REACTION_GOES_ON) || call->is_optional ? ending | ending_after(call, context)
                                                            : ending;
}

unsigned ending_of_callees(Node *call, const Condition *context) {
    const Functions *functions = functions_called(call);
    unsigned inside = functions->count ? 0 : REACTION_GOES_ON;
    array_each (function, functions)
        array_each (routine, &function_with_routines(call->routine->project, *function)->routines)
            inside |=
                ending_of((*routine)->entry, context_for(*routine, context_at(call, context)));
    return inside;
}

// How the paths from a node end. REACTION_GOES_ON is that the function returns.
static unsigned ending_equation(void *subject, const Condition *context) {
    Node *node = subject;
    switch (node->kind) {
    case NODE_STOP:
        return node->is_optional ? REACTION_ENDS | ending_after(node, context) : REACTION_ENDS;
    case NODE_THROW: return REACTION_THROWS;
    case NODE_FINISH:
    case NODE_EXIT: return REACTION_GOES_ON;
    case NODE_ARM:
        return builds_with(node->routine, node->condition, context) ? ending_after(node, context)
                                                                    : 0;
    case NODE_CALL: break;
    default: return ending_after(node, context);
    }

    return ending_of_call(node, ending_of_callees(node, context), context);
}

static unsigned ending_of(Node *node, const Condition *context) {
    return solver_ask(solver_for(node->routine), cell_in(node->routine, &node->ending, context),
                      ending_equation, node, context);
}

static unsigned reaction_in_call(const Consumer *consumer, const Condition *context) {
    Node *call = consumer->node;
    const Functions *functions = functions_called(call);
    unsigned inside = functions->count ? 0 : REACTION_GOES_ON;

    array_each (function, functions)
        array_each (each, &function_with_routines(call->routine->project, *function)->routines) {
            Value *parameter = parameter_of(*each, consumer->argument);
            const Condition *there = context_for(*each, context_at(call, context));
            inside |= parameter ? reaction_of(parameter, there) : ending_of((*each)->entry, there);
        }

    unsigned reaction = ending_of_call(call, inside, context);
    if (inside & REACTION_RETURNED)
        reaction |= call->value ? reaction_of(call->value, context) : REACTION_GOES_ON;
    return reaction;
}

static unsigned reaction_equation(void *subject, const Condition *context) {
    const Value *value = subject;
    unsigned reaction = 0;
    array_each (consumer, &value->consumers) {
        if (!builds_with(value->routine, consumer->condition, context)) continue;

        switch (consumer->kind) {
        case CONSUMER_DISCARD: break;
        case CONSUMER_RETURN: reaction |= REACTION_RETURNED; break;
        case CONSUMER_ASSERT: reaction |= REACTION_ENDS; break;
        case CONSUMER_CHECK: reaction |= consumer->reaction; break;
        case CONSUMER_CALL: reaction |= reaction_in_call(consumer, context); break;
        default:
            reaction |= consumer->node->routine == value->routine
                            ? ending_of(consumer->node, context)
                            : REACTION_GOES_ON;
        }
    }
    return reaction;
}

unsigned reaction_of(Value *value, const Condition *context) {
    return solver_ask(solver_for(value->routine),
                      cell_in(value->routine, &value->reaction, context), reaction_equation, value,
                      context);
}

static bool may_return_failure(Routine *routine, bool has_defaults) {
    Arena scratch = {0};
    Map seen = {0};
    Array(Node *) pending = {0};
    array_push(&scratch, &pending, routine->entry);

    bool may = false;
    while (pending.count && !may) {
        const Node *node = pending.items[--pending.count];
        may = node->returns_failure;
        for (const Edge *edge = node->edges; edge; edge = edge->next) {
            bool is_ruled_out = has_defaults && node->tests_default && edge->is_else;
            if (!is_ruled_out && map_add(&scratch, &seen, MAP_KEY(edge->to)))
                array_push(&scratch, &pending, edge->to);
        }
    }
    arena_free(&scratch);
    return may;
}

bool fails_by_other_means(Node *call, bool has_defaults) {
    const Functions *functions = functions_called(call);
    unsigned ending = 0;
    array_each (function, functions)
        array_each (each, &function_with_routines(call->routine->project, *function)->routines) {
            if (!(*each)->has_cuda || may_return_failure(*each, has_defaults)) return false;
            ending |= ending_of((*each)->entry, context_for(*each, call->condition));
        }
    return ending & (REACTION_ENDS | REACTION_THROWS);
}
