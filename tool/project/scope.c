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
            if (!*member) array_push(scope->arena, files, *file);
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
static Files includers_of(const Scope *scope, File *file) {
    if (file_outline(file)->has_main) return (Files){0};
    return file_includers(scope->project, scope->arena, file, &scope->settings->include_dirs);
}

static const Files *borrowed_files(Scope *scope) {
    if (scope->has_borrowed) return &scope->borrowed;
    scope->has_borrowed = true;
    Files chain = {0};
    array_push(scope->arena, &chain, scope->file);
    for (size_t i = 0; i < chain.count && chain.count <= INCLUDER_LIMIT; i++) {
        Files includers = includers_of(scope, chain.items[i]);
        array_each (includer, &includers) {
            if (chain.count > INCLUDER_LIMIT) break;
            array_push(scope->arena, &chain, *includer);
            add_reach(scope, &scope->borrowed, *includer);
        }
    }
    return &scope->borrowed;
}

static bool any_mentions_cuda(const Files *files) {
    array_each (file, files)
        if (file_outline(*file)->mentions_cuda) return true;
    return false;
}

bool scope_mentions_cuda(Scope *scope) {
    return any_mentions_cuda(&scope->own) || any_mentions_cuda(borrowed_files(scope));
}

bool scope_includes(Scope *scope, const char *name) {
    array_each (file, &scope->own)
        array_each (included, &(*file)->include_names)
            if (strcmp(path_name(included->name), name) == 0) return true;
    return false;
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
    if (!found->count) add_macros(scope, borrowed_files(scope), name, found);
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
    if (!found->count) add_declarations(scope, borrowed_files(scope), name, found);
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
    array_each (macro, all)
        if (macro_reaches(*macro, code, name)) array_push(scope->arena, &found, *macro);
    return found;
}

static bool is_static(const Declaration *declaration) {
    for (int i = declaration->type.begin; i < declaration->type.end; i++)
        if (token_is(&declaration->code->tokens[i], "static")) return true;
    return false;
}

static void add_outside_definitions(Scope *scope, File *file, Text name, Definitions *found) {
    Scope *sibling = scope_of(scope, file);
    if (!any_mentions_cuda(&sibling->own)) return;
    const Declarations *all = map_get(&file_unit(scope->project, file)->declarations_by_name, name);
    for (size_t i = 0; all && i < all->count; i++) {
        const Declaration *each = all->items[i];
        if (each->body && each->body->kind == BODY_FUNCTION && !is_static(each))
            array_push(scope->arena, found, (Definition){each, sibling});
    }
}

// The index of the first file whose path is not before the prefix.
static size_t first_from(const Files *files, const char *prefix) {
    size_t low = 0;
    size_t high = files->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(files->items[middle]->path, prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void search_outwards(Scope *scope, const char *start, Text name, Definitions *found) {
    const Files *files = project_files(scope->project);
    uint64_t hash = text_hash(name);
    const char *searched = start;
    while (!found->count && strcmp(searched, project_root(scope->project)) != 0 && searched[1]) {
        const char *folder = path_folder(scope->arena, searched);
        const char *prefix = arena_printf(scope->arena, "%s/", folder[1] ? folder : "");
        for (size_t i = first_from(files, prefix);
             i < files->count && path_within(folder, files->items[i]->path); i++) {
            File *file = files->items[i];
            if (outline_may_have(file_outline(file), NAME_DECLARED, hash) &&
                !path_within(searched, file->path) && strcmp(file->path, scope->file->path) != 0)
                add_outside_definitions(scope, file, name, found);
        }
        searched = folder;
    }
}

const Definitions *scope_definitions(Scope *scope, Text name) {
    void **slot = map_slot(scope->arena, &scope->definitions, name);
    if (*slot) return *slot;
    Definitions *found = *slot = arena_new(scope->arena, Definitions, 1);
    const Declarations *declarations = scope_declarations(scope, name);
    array_each (each, declarations)
        if ((*each)->body) array_push(scope->arena, found, (Definition){*each, scope});
    if (declarations->count && !declarations->items[0]->is_alias)
        search_outwards(scope, declarations->items[0]->unit->source.path, name, found);
    return found;
}

static bool includes_inside_braces(const Scope *scope, File *includer, const File *file) {
    const Unit *unit = file_unit(scope->project, includer);
    array_each (directive, &unit->layout.directives) {
        if (directive->kind != DIRECTIVE_INCLUDE ||
            !text_ends_with(directive->name, path_name(file->path)) ||
            unit_depth_at(unit, directive->begin) <= DEPTH_LINKAGE)
            continue;
        IncludeName name = {arena_copy(scope->arena, directive->name.bytes, directive->name.length),
                            directive->angled};
        Files found = project_resolve(scope->project, scope->arena, includer->path, name,
                                      &scope->settings->include_dirs);
        array_each (each, &found)
            if (strcmp((*each)->path, file->path) == 0) return true;
    }
    return false;
}

bool scope_is_fragment(Scope *scope) {
    Map seen = {0};
    Files queue = {0};
    array_push(scope->arena, &queue, scope->file);
    for (size_t i = 0; i < queue.count; i++) {
        Files includers = includers_of(scope, queue.items[i]);
        array_each (includer, &includers) {
            if (includes_inside_braces(scope, *includer, queue.items[i])) return true;
            void **slot = map_slot(scope->arena, &seen, text_of((*includer)->path));
            if (!*slot) array_push(scope->arena, &queue, *includer);
            *slot = *includer;
        }
    }
    return false;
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
