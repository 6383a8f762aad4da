// Walks the includes down from a file, and from its includers.
#include "project/scope.h"

#include "base/path.h"
#include "base/shift_jis.h"

typedef struct {
    Scope *scope;
    size_t finished;
} Walk;

static void visit(Walk *walk, Way arrival);

static void visit_includes(Walk *walk, const Way *way) {
    Project *project = walk->scope->project;
    const Files *included = file_included(project, way->file);

    for (size_t i = 0; i < way->file->includes.count; i++) {
        const Include *include = &way->file->includes.items[i];
        array_each (file, &included[i]) {
            Way next = *way;
            next.file = *file;
            next.condition =
                condition_and(&project->symbols, way->condition, include->condition, NULL);
            next.is_doubtful |= included[i].count > 1;
            if (way->file == walk->scope->file) next.offset = include->offset;
            visit(walk, next);
        }
    }
}

// A file is visited again only when a new way asks less of the build.
static void visit(Walk *walk, Way arrival) {
    Scope *scope = walk->scope;
    void **slot = map_slot(scope->arena, &scope->by_file, MAP_KEY(arrival.file));
    Way *way = *slot;
    if (way) {
        const Condition *common = condition_common(way->condition, arrival.condition);
        if (common == way->condition || way->is_borrowed != arrival.is_borrowed) return;
        way->condition = common;
        visit_includes(walk, way);
        return;
    }

    way = *slot = arena_keep(scope->arena, arrival);
    array_push(scope->arena, &scope->ways, way);
    visit_includes(walk, way);
    way->order = ++walk->finished;
    way->is_doubtful |= way->file->is_like_toolkit;
    scope->mentions_cuda |= way->file->mentions_cuda;
    scope->mentions_hip |= way->file->mentions_hip;
}

// A source that is no header is looked for only near its own folder.
static const Files *nearest_includers(Arena *arena, Project *project, File *file) {
    if (file->includers) return file->includers;

    Area area = area_of_file(arena, file);
    Files includers = file_includers(arena, project, area, file);
    while (!includers.count && source_is_header(file->path) && area_widen(arena, project, &area))
        includers = file_includers(arena, project, area, file);

    file->includers = arena_new(&project->arena, Files, 1);
    array_each (each, &includers) array_push(&project->arena, file->includers, *each);
    return file->includers;
}

static void borrow(Walk *walk) {
    Scope *scope = walk->scope;
    Arena scratch = {0};
    Map seen = {0};
    Files queue = {0};
    array_push(&scratch, &queue, scope->file);

    for (size_t i = 0; i < queue.count; i++) {
        const Files *includers = nearest_includers(&scratch, scope->project, queue.items[i]);
        array_each (includer, includers) {
            if (!map_add(&scratch, &seen, MAP_KEY(*includer))) continue;
            array_push(&scratch, &queue, *includer);
            visit(walk, (Way){.file = *includer, .is_borrowed = true, .is_doubtful = true});
        }
    }
    arena_free(&scratch);
}

static Scope *scope_make(Arena *arena, Project *project, File *file, bool borrows) {
    Scope *scope = arena_new(arena, Scope, 1);
    *scope = (Scope){.arena = arena, .project = project, .file = file};

    // A stand-in hides the file of its path.
    File *listed = project_find(project, file->path);
    Way hidden = {.file = listed, .is_borrowed = true};
    if (listed != file)
        *map_slot(arena, &scope->by_file, MAP_KEY(listed)) = arena_keep(arena, hidden);

    Walk walk = {scope, 0};
    visit(&walk, (Way){.file = file});
    file->knows_sight = true;
    file->sees_cuda = scope->mentions_cuda;

    if (borrows) borrow(&walk);
    return scope;
}

Scope *scope_hold_bare(Project *project, File *file) {
    cache_hold(&project->arena, &project->scopes, &file->scope_entry);
    if (file->scope_entry.arena) return file->scope;

    Arena first = {0};
    Arena *arena = file->scope_entry.arena = arena_new(&first, Arena, 1);
    *arena = first;
    return file->scope = scope_make(arena, project, file, true);
}

void scope_release_bare(Scope *scope) {
    if (scope->arena == scope->file->scope_entry.arena)
        cache_release(&scope->project->scopes, &scope->file->scope_entry);
}

Scope *scope_hold(Project *project, File *file) {
    Unit *unit = project_hold(project, file);
    Scope *scope = scope_hold_bare(project, file);
    scope->unit = unit;
    return scope;
}

Scope *scope_hold_own(Arena *arena, Project *project, File *file) {
    Unit *unit = project_hold(project, file);
    Scope *scope = scope_make(arena, project, file, false);
    scope->unit = unit;
    return scope;
}

Scope *scope_of_includes(Arena *arena, Project *project, File *file) {
    return scope_make(arena, project, file, false);
}

bool file_sees_cuda(Project *project, File *file) {
    Arena scratch = {0};
    if (!file->knows_sight) scope_of_includes(&scratch, project, file);
    arena_free(&scratch);
    return file->sees_cuda;
}

const Views *file_views(Project *project, File *file) {
    return unit_views(file->unit, !file_sees_cuda(project, file));
}

void scope_release(Scope *scope) {
    project_release(scope->project, scope->file);
    scope_release_bare(scope);
}

Tokens scope_excerpt(Arena *arena, Scope *scope, const Excerpt *excerpt) {
    Project *project = scope->project;
    if (!scope->text.bytes) {
        Text text = project_text(scope->arena, project, scope->file);
        if (scope->file->text.bytes) text.bytes = arena_copy(scope->arena, text.bytes, text.length);
        scope->text = shift_jis_hide_backslashes(scope->arena, text);
    }
    return scope->text.length ? excerpt_read(arena, &project->symbols, excerpt, scope->text)
                              : (Tokens){0};
}

const Way *scope_way(const Scope *scope, const File *file) {
    const Way *way = map_get(&scope->by_file, MAP_KEY(file));
    return way && way->order ? way : NULL;
}

static int compare_orders(const void *a, const void *b) {
    return (*(Way *const *)a)->order < (*(Way *const *)b)->order ? -1 : 1;
}

Ways scope_select(const Scope *scope, const Files *files, bool (*has)(const File *, const Symbol *),
                  const Symbol *name) {
    Ways found = {0};
    if (files->count <= scope->ways.count) {
        array_each (file, files) {
            Way *way = map_get(&scope->by_file, MAP_KEY(*file));
            if (way && way->order) array_push(scope->arena, &found, way);
        }
    } else {
        array_each (way, &scope->ways)
            if (has((*way)->file, name)) array_push(scope->arena, &found, *way);
    }

    array_sort(&found, compare_orders);
    if (found.count && !found.items[0]->is_borrowed)
        while ((*array_last(&found))->is_borrowed) found.count--;
    return found;
}

bool scope_reaches(const Scope *scope, const File *file) {
    const Way *way = scope_way(scope, file);
    return way && !way->is_borrowed;
}

bool scope_includes(const Scope *scope, const char *name) {
    array_each (way, &scope->ways) {
        if ((*way)->is_borrowed) break;
        array_each (include, &(*way)->file->includes)
            if (strcmp(path_name(include->name), name) == 0) return true;
    }
    return false;
}

// `/p/include` for `/p/include/util/io.h`, included as "util/io.h"; NULL if it is not so spelled.
static const char *folder_for(Arena *arena, const File *included, const char *name) {
    const char *ending = path_join(arena, "/", name);
    if (!text_ends_with(text_of(included->path), ending)) return NULL;
    return arena_copy(arena, included->path, strlen(included->path) - strlen(ending) + 1);
}

Strings scope_include_folders(Arena *arena, const Scope *scope) {
    Strings folders = {0};
    Map seen = {0};
    array_each (folder, &scope->project->settings.include_dirs)
        array_push(arena, &folders, *folder);

    array_each (way, &scope->ways) {
        const File *file = (*way)->file;
        for (size_t i = 0; !(*way)->is_borrowed && i < file->includes.count; i++) {
            const Files *included = &file->included[i];
            const char *folder = included->count ? folder_for(arena, included->items[0],
                                                              file->includes.items[i].name)
                                                 : NULL;
            if (folder && map_add(arena, &seen, text_of(folder)))
                array_push(arena, &folders, folder);
        }
    }
    return folders;
}
