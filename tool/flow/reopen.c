// Expands the function's region into graphs that are not kept.
#include "flow/reopen.h"

#include "flow/value.h"

static bool is_body_of(const Graphs *graphs, const Body *body, const Declaration *definition) {
    const Function *function = graphs->bodies[body->index].routine->function;
    return body->kind == BODY_FUNCTION && function && function->declaration == definition &&
           !graphs->code->tokens[body->range.begin].is_elided;
}

static bool is_small(const Region *region) {
    int size = region->tokens.end - region->tokens.begin;
    array_each (body, &region->bodies) size -= body->end - body->begin;
    return size <= REOPEN_LIMIT;
}

static void read_each(Variants each, const Declaration *definition, BodyReader *reader,
                      void *data) {
    while (variants_next(&each)) {
        Arena *arena = &each.current_arena;
        Graphs *graphs = graphs_build(arena, arena, each.scope, &each.current);
        values_find(graphs);
        array_each (body, &graphs->code->bodies)
            if (is_body_of(graphs, *body, definition)) reader(graphs, *body, data);
    }
}

void function_reopen(Project *project, const Declaration *definition, BodyReader *reader,
                     void *data) {
    const Regions *regions = definition->file->regions;
    if (definition->brace) {
        const RegionList *own = map_get(&regions->by_brace, MAP_KEY(definition->brace));
        Scope *scope = scope_hold_bare(project, definition->file);
        array_each (region, own)
            if (is_small(*region))
                read_each(variants_of_excerpt(scope, *region), definition, reader, data);
        scope_release_bare(scope);
        return;
    }

    // A macro makes the function.
    Scope *scope = scope_hold(project, definition->file);
    array_each (region, &regions->all)
        if ((*region)->is_outline && is_small(*region))
            read_each(variants_of_region(scope, *region), definition, reader, data);
    scope_release(scope);
}
