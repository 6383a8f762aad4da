// Finds the bodies of a function, tokenizing as few files as it can.
#include "project/scope.h"

#include "base/path.h"

typedef struct {
    Scope *scope;
    Text name;
    uint64_t hash;
    Definitions *found;
    bool is_defined; // perhaps by a file that was not worth reading
} Search;

static bool is_static(const Declaration *declaration) {
    for (int i = declaration->type.begin; i < declaration->type.end; i++)
        if (token_is(&declaration->code->tokens[i], "static")) return true;
    return false;
}

static bool reaches_cuda(const Scope *scope) {
    array_each (file, &scope->own)
        if (file_traces(*file)->mentions_cuda) return true;
    return false;
}

static void add_bodies(Search *search, File *file, Scope *context) {
    Scope *scope = search->scope;
    const Declarations *all =
        map_get(&file_unit(scope->project, file)->declarations_by_name, search->name);
    for (size_t i = 0; all && i < all->count; i++) {
        const Declaration *each = all->items[i];
        bool is_private = each->body && each->body->kind == BODY_LAMBDA
                              ? file != scope->file
                              : context != scope && is_static(each);
        if (!each->body || is_private) continue;
        array_push(scope->arena, search->found, (Definition){each, context});
        search->is_defined = true;
    }
}

static void search_in_sight(Search *search, const Files *files) {
    Scope *scope = search->scope;
    array_each (each, files) {
        File *file = *each;
        if (file != scope->file &&
            !outline_may_have(file_outline(file), NAME_DEFINED, search->hash))
            continue;
        // A header may call the reader that another header in sight defines.
        if (file == scope->file || scope_traces(scope)->mentions_last_error ||
            scope->settings->readers.count || reaches_cuda(scope_of(scope, file)))
            add_bodies(search, file, scope);
        else
            search->is_defined = true;
    }
}

static void search_outwards(Search *search, const char *start) {
    Scope *scope = search->scope;
    const char *searched = start;
    while (!search->is_defined && strcmp(searched, project_root(scope->project)) != 0 &&
           searched[1]) {
        const char *folder = path_folder(scope->arena, searched);
        Files files = project_files_in(scope->project, scope->arena, folder);
        array_each (each, &files) {
            File *file = *each;
            if (path_within(searched, file->path) || !file_may_spell(file, search->name) ||
                !outline_may_have(file_outline(file), NAME_DEFINED, search->hash) ||
                map_get(&scope->members, text_of(file->path)))
                continue;
            Scope *context = scope_of(scope, file);
            if (reaches_cuda(context))
                add_bodies(search, file, context);
            else
                search->is_defined = true;
        }
        searched = folder;
    }
}

const Definitions *scope_definitions(Scope *scope, Text name) {
    void **slot = map_slot(scope->arena, &scope->definitions, name);
    if (*slot) return *slot;
    Search search = {scope, name, text_hash(name), arena_new(scope->arena, Definitions, 1), false};
    *slot = search.found;
    const Files *borrowed = scope_borrowed(scope);
    search_in_sight(&search, &scope->own);
    if (!search.is_defined) search_in_sight(&search, borrowed);
    if (search.is_defined) return search.found;
    const Declarations *declarations = scope_declarations(scope, name);
    array_each (each, declarations) {
        if ((*each)->is_alias) continue;
        search_outwards(&search, (*each)->unit->source.path);
        break;
    }
    return search.found;
}
