// Climbs through a file's includers, and looks at where each include stands.
#include "project/fragment.h"

typedef struct {
    Arena arena;
    Project *project;
    const File *fragment;
} Search;

static bool is_read_once(Project *project, File *file) {
    const Layout *layout = &project_hold(project, file)->layout;
    bool once = layout->guard != NULL;
    array_each (directive, &layout->directives)
        once |= directive->kind == DIRECTIVE_PRAGMA && text_is(directive->name, "once");
    project_release(project, file);
    return once;
}

// Adds to `read` what every build has read once it has included the file.
static void read_certainly(Search *search, Map *read, File *file) {
    if (!map_add(&search->arena, read, MAP_KEY(file))) return;

    const Files *included = file_included(search->project, file);
    for (size_t i = 0; i < file->includes.count; i++)
        if (included[i].count == 1 && !file->includes.items[i].condition)
            read_certainly(search, read, included[i].items[0]);
}

// Whether including the file gets the fragment read, after all that is in `read`.
static bool brings_fragment(Search *search, const Map *read, Map *seen, File *file) {
    if (!map_add(&search->arena, seen, MAP_KEY(file))) return false;
    if (map_get(read, MAP_KEY(file)) && is_read_once(search->project, file)) return false;
    if (file == search->fragment) return true;

    const Files *included = file_included(search->project, file);
    for (size_t i = 0; i < file->includes.count; i++)
        array_each (each, &included[i])
            if (brings_fragment(search, read, seen, *each)) return true;
    return false;
}

static bool stands_in_braces(Project *project, File *file, const Include *include) {
    if (!include->is_after_code) return false;
    project_hold(project, file);
    Depth depth = views_depth_at(file_views(project, file), include->offset);
    project_release(project, file);
    return depth == DEPTH_INNER;
}

static bool includes_inside_braces(Search *search, File *includer, File *file, size_t index) {
    const Include *late = &includer->includes.items[index];
    if (!stands_in_braces(search->project, includer, late)) return false;

    Map read = {0};
    for (size_t i = 0; i < index; i++)
        if (includer->included[i].count == 1 &&
            condition_follows(includer->includes.items[i].condition, late->condition))
            read_certainly(search, &read, includer->included[i].items[0]);
    return brings_fragment(search, &read, &(Map){0}, file);
}

static bool makes_fragment(Search *search, File *includer, File *file) {
    for (size_t i = 0; i < includer->includes.count; i++)
        array_each (each, &includer->included[i])
            if (*each == file && includes_inside_braces(search, includer, file, i)) return true;
    return false;
}

bool scope_is_fragment(const Scope *scope) {
    File *listed = project_find(scope->project, scope->file->path);
    Search search = {.project = scope->project, .fragment = listed};
    Map seen = {0};
    Files queue = {0};
    array_push(&search.arena, &queue, listed);

    bool is_fragment = false;
    for (size_t i = 0; i < queue.count && !is_fragment; i++) {
        File *file = queue.items[i];
        Area area = source_is_header(file->path) ? (Area){search.project->root}
                                                 : area_of_file(&search.arena, file);
        Files includers = file_includers(&search.arena, search.project, area, file);
        array_each (includer, &includers) {
            is_fragment |= makes_fragment(&search, *includer, file);
            if (map_add(&search.arena, &seen, MAP_KEY(*includer)))
                array_push(&search.arena, &queue, *includer);
        }
    }
    arena_free(&search.arena);
    return is_fragment;
}
