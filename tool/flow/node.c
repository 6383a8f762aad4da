// Contexts and builds.
#include "flow/node.h"

#include "macros/default_build.h"

Flow *flow_of(Project *project) {
    if (project->flow) return project->flow;
    Flow *flow = project->flow = arena_new(&project->arena, Flow, 1);

    SymbolTable *table = &project->symbols;
    Token name = {.symbol = symbol_of(table, text_of("NDEBUG"))};
    const Test *test = test_read(table, &name, 1, true);
    flow->release = condition_with(table, NULL, test, true);
    flow->debug = condition_with(table, NULL, test, false);
    return flow;
}

Function *function_of(Project *project, Declaration *definition) {
    Function function = {.project = project, .declaration = definition};
    if (!definition->function) definition->function = arena_keep(&project->arena, function);
    return definition->function;
}

void routine_add_arm(Routine *routine, Scope *scope, const Condition *condition) {
    if (condition == routine->condition || !condition ||
        (routine->arms.count && *array_last(&routine->arms) == condition))
        return;
    default_build_for(scope, condition);
    array_push(routine->arena, &routine->arms, condition);
}

const Condition *context_for(Routine *routine, const Condition *context) {
    if (!context || !routine->arms.count) return NULL;
    void **known = map_slot(routine->arena, &routine->cells, MAP_KEY(context));

    if (!*known) {
        bool matters = builds_with(routine, NULL, context) != builds_with(routine, NULL, NULL);
        array_each (arm, &routine->arms)
            matters =
                matters || builds_with(routine, *arm, context) != builds_with(routine, *arm, NULL);
        *known = arena_keep(routine->arena, matters);
    }
    return *(bool *)*known ? context : NULL;
}

Cell *cell_in(Routine *routine, Cell *cell, const Condition *context) {
    const void *key[] = {cell, context};
    return context ? map_entry(routine->arena, &routine->cells, MAP_KEY(key), Cell) : cell;
}

unsigned builds_with(const Routine *routine, const Condition *condition, const Condition *context) {
    const Condition *given =
        condition_and(&routine->project->symbols, routine->condition, context, NULL);
    if (!condition && !given) return BUILD_DEFAULT | BUILD_ANY;
    if (conditions_exclude(condition, given)) return 0;

    const Flow *flow = flow_of(routine->project);
    const Condition *settings[] = {flow->release, flow->debug};
    unsigned builds = BUILD_ANY;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        Build build = {given, settings[i], &routine->file->defaults};
        if (!conditions_exclude(settings[i], given) &&
            condition_truth(condition, build) != TRUTH_NO)
            builds |= (unsigned)BUILD_RELEASE << i;
    }
    return builds;
}

unsigned builds_of_choice(const Routine *routine, const Condition *context) {
    unsigned builds = builds_with(routine, routine->choice, context);
    return routine->is_hidden ? builds & BUILD_ANY : builds;
}
