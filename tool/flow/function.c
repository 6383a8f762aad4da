// Builds the lasting graphs of a region once, and lists its calls by name.
#include "flow/function.h"

#include "flow/value.h"
#include "macros/users.h"
#include "names/link.h"

typedef struct {
    Array(Node *) nodes;
    size_t linked; // so many of them are on the lists of their functions
} NamedCalls;

static NamedCalls *calls_named(Project *project, const Symbol *name) {
    return map_entry(&project->arena, &flow_of(project)->calls_by_name, MAP_KEY(name), NamedCalls);
}

static void keep_graphs(Project *project, const Graphs *graphs) {
    array_each (each, &graphs->code->bodies) {
        const Body *body = *each;
        Routine *routine = graphs->bodies[body->index].routine;
        bool is_whole = routine->entry == node_of(graphs, body->root) &&
                        !graphs->code->tokens[body->range.begin].is_elided;
        if (is_whole && routine->function && routine->function->declaration)
            array_push(&project->arena, &routine->function->routines, routine);
    }

    // The calls of a stand-in are no calls of the project's.
    File *file = graphs->bodies->routine->file;
    if (project_find(project, file->path) != file) return;

    array_each (event, &graphs->events) {
        Node *node = (*event)->node;
        if (node->callees && node->callees->candidates.count)
            array_push(
                &project->arena,
                &calls_named(project, spelled_name(node->callees->candidates.items[0]))->nodes,
                node);
    }
}

static void read_variants(Variants each) {
    Project *project = each.scope->project;
    while (variants_next(&each)) {
        Graphs *graphs =
            graphs_build(&project->arena, &each.current_arena, each.scope, &each.current);
        values_find(graphs);
        keep_graphs(project, graphs);
    }
}

// Calls lead from file to file and back, so a function is read without the rest of its file.
static void read_region(Project *project, Region *region) {
    if (region->has_graphs) return;
    region->has_graphs = true;

    if (region->is_outline || project->without_filters) {
        Scope *scope = scope_hold(project, region->file);
        read_variants(variants_of_region(scope, region));
        scope_release(scope);
    } else {
        Scope *scope = scope_hold_bare(project, region->file);
        read_variants(variants_of_excerpt(scope, region));
        scope_release_bare(scope);
    }
}

const Functions *functions_called(Node *node) {
    static const Functions none = {0};
    if (!node->callees) return &none;

    Routine *routine = node->routine;
    Arena scratch = {0};
    Map seen = {0};
    if (node->callees->candidates.count)
        array_reserve(routine->arena, &node->callees->functions, 1);
    array_each (candidate, &node->callees->candidates) {
        const Declarations *definitions = definitions_for(routine->project, *candidate);
        array_each (each, definitions)
            if (map_add(&scratch, &seen, MAP_KEY(*each)))
                array_push(routine->arena, &node->callees->functions,
                           function_of(routine->project, *each));
    }
    arena_free(&scratch);
    node->callees->candidates.count = 0;
    return &node->callees->functions;
}

Function *function_with_routines(Project *project, Function *function) {
    if (function->has_routines) return function;
    function->has_routines = true;

    const Declaration *definition = function->declaration;
    const Regions *regions = definition->file->regions;
    const RegionList *own =
        definition->brace ? map_get(&regions->by_brace, MAP_KEY(definition->brace)) : &regions->all;
    array_each (region, own)
        if (definition->brace || (*region)->is_outline) read_region(project, *region);
    return function;
}

static void link_calls(Project *project, NamedCalls *calls) {
    for (; calls->linked < calls->nodes.count; calls->linked++) {
        Node *node = calls->nodes.items[calls->linked];
        const Functions *functions = functions_called(node);
        array_each (each, functions) array_push(&project->arena, &(*each)->calls, node);
    }
}

// A library that sees no CUDA, and defines all its functions of this name, calls only those.
static bool may_call_others(Project *project, File *file, const Symbol *name) {
    if (file_sees_cuda(project, file)) return true;

    Arena scratch = {0};
    const Namesakes *namesakes = namesakes_of(scope_of_includes(&scratch, project, file), name);
    bool may = !namesakes->all.count && source_is_header(file->path) && !file->includes.count;
    array_each (each, &namesakes->all)
        may |= !(*each)->has_body || (*each)->is_virtual ||
               !source_is_header((*each)->file->path) || (*each)->kind == DECLARED_CLASS;
    arena_free(&scratch);
    return may;
}

static void read_callers(Project *project, const RegionList *regions, const Symbol *name) {
    const File *file = NULL;
    bool may_call = false;
    array_each (each, regions) {
        Region *region = *each;
        if (region->has_graphs) continue;
        if (region->file != file) may_call = may_call_others(project, region->file, name);
        file = region->file;
        if (may_call) read_region(project, region);
    }
}

Function *function_with_calls(Project *project, Function *function) {
    if (function->has_calls) return function;
    function->has_calls = true;

    Arena scratch = {0};
    const Declaration *definition = function->declaration;
    Symbol *name = spelled_name(definition);
    Area area = area_of_callers(&scratch, project, definition);

    // Namesakes share one search.
    const char *search = arena_printf(
        &scratch, "%s %s", name->text.bytes,
        area.folder && project_find(project, definition->file->path) == definition->file
            ? area.folder
            : definition->file->path);
    if (!symbol_among(name, "main") &&
        map_add(&project->arena, &flow_of(project)->searches, text_of(search))) {
        RegionList regions = regions_using(&scratch, project, definition->file, area, name);
        read_callers(project, &regions, name);
    }
    link_calls(project, calls_named(project, name));

    // What other searches have found beyond the area does not count, or the order of files would.
    size_t kept = 0;
    array_each (call, &function->calls) {
        const File *file = (*call)->routine->file;
        if (file == definition->file || (area.folder && area_holds(area, file)))
            function->calls.items[kept++] = *call;
    }
    function->calls.count = function->call_count = kept;
    arena_free(&scratch);
    return function;
}

Role role_of_functions(Node *call) {
    const Functions *functions = functions_called(call);
    Role role = ROLE_PLAIN;
    bool is_first = true;
    array_each (function, functions)
        array_each (routine, &function_with_routines(call->routine->project, *function)->routines) {
            if (!is_first && role != (*routine)->role) return ROLE_PLAIN;
            role = (*routine)->role;
            is_first = false;
        }
    return role;
}
