// Looks names up through a file's includes and includers.
#include "project/scope.h"

#include "base/path.h"

enum {
    INCLUDER_LIMIT = 8, // includers, direct or not, whose sight a file borrows
    DEPTH_LIMIT = 32,
};

static void add_reach(Scope *scope, Files *files, File *start) {
    size_t next = files->count;
    Files found = {&start, 1, 1};
    for (;;) {
        array_each (file, &found) {
            void **member = map_slot(scope->arena, &scope->members, text_of((*file)->path));
            if (!*member) {
                array_push(scope->arena, files, *file);
                project_expect(scope->project, *file);
            }
            *member = *file;
        }
        if (next == files->count) return;
        found = file_included(scope->project, files->items[next++], &scope->settings->include_dirs);
    }
}

static Scope *open_among(Arena *arena, Project *project, const Settings *settings, File *file,
                         Family *family) {
    void **slot = map_slot(arena, &family->scopes, text_of(file->path));
    if (*slot) return *slot;
    Scope *scope = *slot = arena_new(arena, Scope, 1);
    *scope = (Scope){
        .arena = arena, .project = project, .settings = settings, .file = file, .family = family};
    add_reach(scope, &scope->own, file);
    return scope;
}

Scope *scope_open(Arena *arena, Project *project, const Settings *settings, File *file) {
    return open_among(arena, project, settings, file, arena_new(arena, Family, 1));
}

Scope *scope_of(const Scope *scope, File *file) {
    return open_among(scope->arena, scope->project, scope->settings, file, scope->family);
}

void **family_note(const Scope *scope, const void *question, const void *subject) {
    const void *key[] = {question, subject};
    return map_slot(scope->arena, &scope->family->notes, MAP_KEY(key));
}

void **scope_note(Scope *scope, const void *question, const void *subject, uint64_t detail) {
    uint64_t key[] = {(uintptr_t)question, (uintptr_t)subject, detail};
    return map_slot(scope->arena, &scope->notes, MAP_KEY(key));
}

bool scope_enter(Scope *scope) {
    if (scope->family->depth == DEPTH_LIMIT) return false;
    scope->family->depth++;
    return true;
}

void scope_leave(Scope *scope) {
    scope->family->depth--;
}

// Finding includers reads the whole tree, which a program's main file has no need of.
Files scope_includers(const Scope *scope, File *file) {
    if (file_traces(file)->has_main) return (Files){0};
    return file_includers(scope->project, scope->arena, file, &scope->settings->include_dirs);
}

static void add_traces(Traces *traces, const Files *files) {
    array_each (file, files) {
        const Traces *more = file_traces(*file);
        traces->lends_status |= more->lends_status;
        traces->mentions_last_error |= more->mentions_last_error;
        traces->loads_driver |= more->loads_driver;
    }
}

const Files *scope_borrowed(Scope *scope) {
    if (scope->has_borrowed) return &scope->borrowed;
    scope->has_borrowed = true;
    Files chain = {0};
    array_push(scope->arena, &chain, scope->file);
    for (size_t i = 0; i < chain.count && chain.count <= INCLUDER_LIMIT; i++) {
        Files includers = scope_includers(scope, chain.items[i]);
        array_each (includer, &includers) {
            if (chain.count > INCLUDER_LIMIT) break;
            array_push(scope->arena, &chain, *includer);
            add_reach(scope, &scope->borrowed, *includer);
        }
    }
    add_traces(&scope->traces, &scope->own);
    add_traces(&scope->traces, &scope->borrowed);
    return &scope->borrowed;
}

const Traces *scope_traces(Scope *scope) {
    scope_borrowed(scope);
    return &scope->traces;
}

bool scope_has_status_names(Scope *scope) {
    return scope_traces(scope)->lends_status;
}

bool scope_mentions_cuda(Scope *scope) {
    return file_traces(scope->file)->has_cuda_code || scope_has_status_names(scope);
}

Files scope_resolve(const Scope *scope, const File *includer, Text name, bool angled) {
    IncludeName include = {.name = arena_copy(scope->arena, name.bytes, name.length),
                           .angled = angled};
    return project_resolve(scope->project, scope->arena, includer->path, include,
                           &scope->settings->include_dirs);
}

bool scope_reaches(const Scope *scope, const char *path) {
    array_each (file, &scope->own)
        if (strcmp((*file)->path, path) == 0) return true;
    return false;
}

bool scope_includes(Scope *scope, const char *name) {
    array_each (file, &scope->own)
        array_each (included, &(*file)->include_names)
            if (strcmp(path_name(included->name), name) == 0) return true;
    return false;
}

typedef struct {
    File *file;
    const Arm *arm;
} Way;
typedef Array(Way) Ways;

static void follow_includes(Scope *scope, Way way, Ways *always, Ways *at_times) {
    const Unit *unit = file_unit(scope->project, way.file);
    array_each (directive, &unit->layout.directives) {
        if (directive->kind != DIRECTIVE_INCLUDE) continue;
        const Arm *arm = way.arm || !arm_is_optional(directive->arm) ? way.arm : directive->arm;
        Files files = scope_resolve(scope, way.file, directive->name, directive->angled);
        array_each (file, &files)
            array_push(scope->arena, arm ? at_times : always, (Way){*file, arm});
    }
}

// Path to Way. The files that are always included are visited first.
static Map *find_ways(Scope *scope) {
    Map *found = arena_new(scope->arena, Map, 1);
    Ways always = {0};
    Ways at_times = {0};
    array_push(scope->arena, &always, (Way){scope->file, NULL});
    while (always.count || at_times.count) {
        Ways *from = always.count ? &always : &at_times;
        Way way = from->items[--from->count];
        void **slot = map_slot(scope->arena, found, text_of(way.file->path));
        if (*slot) continue;
        *slot = memcpy(arena_new(scope->arena, Way, 1), &way, sizeof way);
        follow_includes(scope, way, &always, &at_times);
    }
    return found;
}

const Arm *scope_arm_of(Scope *scope, const Unit *unit) {
    static const char question = 0;
    if (strcmp(unit->source.path, scope->file->path) == 0) return NULL;
    void **note = scope_note(scope, &question, NULL, 0);
    if (!*note) *note = find_ways(scope);
    const Way *way = map_get(*note, text_of(unit->source.path));
    return way ? way->arm : unit->layout.arms.items[0];
}

// The unit of a file that may have the name, or NULL. The outline does not list a file's lambdas,
// which only the file itself can call.
static const Unit *unit_with(const Scope *scope, File *file, NameKind kind, uint64_t hash) {
    return file == scope->file || outline_may_have(file_outline(file), kind, hash)
               ? file_unit(scope->project, file)
               : NULL;
}

static void add_macros(Scope *scope, const Files *files, Text name, Macros *found) {
    uint64_t hash = text_hash(name);
    array_each (file, files) {
        const Unit *unit = unit_with(scope, *file, NAME_MACRO, hash);
        const Macros *macros = unit ? map_get(&unit->macros_by_name, name) : NULL;
        for (size_t i = 0; macros && i < macros->count; i++)
            array_push(scope->arena, found, macros->items[i]);
    }
}

const Macros *scope_macros(Scope *scope, Text name) {
    void **slot = map_slot(scope->arena, &scope->macros, name);
    if (*slot) return *slot;
    Macros *found = *slot = arena_new(scope->arena, Macros, 1);
    add_macros(scope, &scope->own, name, found);
    if (!found->count) add_macros(scope, scope_borrowed(scope), name, found);
    return found;
}

static void add_declarations(Scope *scope, const Files *files, Text name, Declarations *found) {
    uint64_t hash = text_hash(name);
    array_each (file, files) {
        const Unit *unit = unit_with(scope, *file, NAME_DECLARED, hash);
        const Declarations *all = unit ? map_get(&unit->declarations_by_name, name) : NULL;
        for (size_t i = 0; all && i < all->count; i++) {
            const Body *body = all->items[i]->body;
            if (*file == scope->file || !body || body->kind != BODY_LAMBDA)
                array_push(scope->arena, found, all->items[i]);
        }
    }
}

const Declarations *scope_declarations(Scope *scope, Text name) {
    void **slot = map_slot(scope->arena, &scope->declarations, name);
    if (*slot) return *slot;
    Declarations *found = *slot = arena_new(scope->arena, Declarations, 1);
    add_declarations(scope, &scope->own, name, found);
    if (!found->count) add_declarations(scope, scope_borrowed(scope), name, found);
    return found;
}

bool macro_reaches(const Macro *macro, const Code *code, const Token *token) {
    if (arms_exclude(macro->directive->arm, token->arm)) return false;
    // A macro's body is expanded later than it is written, so the order in the file says nothing.
    if (code->macro || !arm_encloses(macro->unit->layout.arms.items[0], token->arm)) return true;
    return macro->directive->begin < token->begin && token->begin < macro->undefined_at;
}

Macros scope_macros_at(Scope *scope, const Code *code, int token) {
    const Token *name = &code->tokens[token];
    Macros found = {0};
    if (name->kind != TOKEN_NAME || macro_parameter(code->macro, name->text) >= 0 ||
        (code->macro && text_equal(code->macro->directive->name, name->text)))
        return found;
    const Macros *all = scope_macros(scope, name->text);
    if (all->count == 1 && macro_reaches(all->items[0], code, name))
        return (Macros){all->items, 1, 1};
    array_each (macro, all)
        if (macro_reaches(*macro, code, name)) array_push(scope->arena, &found, *macro);
    return found;
}

Strings scope_include_folders(Scope *scope) {
    Strings folders = {0};
    Map seen = {0};
    array_each (file, &scope->own)
        array_each (name, &(*file)->include_names) {
            Files found = project_resolve(scope->project, scope->arena, (*file)->path, *name,
                                          &scope->settings->include_dirs);
            Text path = text_of(found.count ? found.items[0]->path : "");
            if (!found.count || !text_ends_with(path, name->name)) continue;
            path.length -= strlen(name->name);
            void **slot = map_slot(scope->arena, &seen, path);
            if (*slot) continue;
            *slot = arena_copy(scope->arena, path.bytes, path.length);
            array_push(scope->arena, &folders, (const char *)*slot);
        }
    return folders;
}
