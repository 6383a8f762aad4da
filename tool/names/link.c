// Searches outward from the declaring file.
#include "names/link.h"

#include "base/path.h"
#include "macros/users.h"

static bool same_parameters(const Declaration *a, const Declaration *b) {
    for (size_t i = 0; i < a->parameters.count; i++) {
        Type first = a->parameters.items[i];
        Type second = b->parameters.items[i];
        bool are_built_in =
            first.name && second.name && first.name->is_keyword && second.name->is_keyword;
        if (are_built_in && first.name != second.name) return false;
    }
    return true;
}

// A namespace may be left out of a definition after `using namespace`, and `extern "C"` ignores it.
static bool defines(const Declaration *body, const Declaration *declaration) {
    if (!body->has_body || body->kind != declaration->kind ||
        body->parameters.count != declaration->parameters.count)
        return false;
    if (body->is_private && body->file != declaration->file && !declaration->is_private)
        return false;
    if (!same_parameters(body, declaration)) return false;
    if (owner_of(body) == owner_of(declaration)) return true;

    if (declaration->is_virtual) return owner_of(body) && (body->is_virtual || !body->in_class);
    return !declaration->in_class && !owner_of(body);
}

static void search_file(Project *project, File *file, Declaration *declaration) {
    const Declarations *namesakes =
        map_get(&outline_of(project, file)->by_name, MAP_KEY(declaration->name));
    for (size_t i = 0; namesakes && i < namesakes->count; i++)
        if (defines(namesakes->items[i], declaration))
            array_push(&project->arena, declaration->definitions, namesakes->items[i]);
}

static void note_unread(Project *project, const Files *searched) {
    array_each (each, searched) {
        File *file = *each;
        if (!file->fault || file->is_plain || file->is_named_unread) continue;
        file->is_named_unread = true;
        array_push(&project->arena, &project->unread_bodies, file);
    }
}

const Declarations *definitions_for(Project *project, Declaration *declaration) {
    if (declaration->definitions) return declaration->definitions;
    Declarations *found = declaration->definitions = arena_new(&project->arena, Declarations, 1);

    if (declaration->has_body && !declaration->is_virtual) {
        array_push(&project->arena, found, declaration);
        return found;
    }
    search_file(project, declaration->file, declaration);
    if (found->count && !declaration->is_virtual) return found;

    Arena scratch = {0};
    Map searched = {0};
    map_add(&scratch, &searched, MAP_KEY(declaration->file));
    Area area = area_of_file(&scratch, declaration->file);
    Files files;
    do {
        files = files_declaring(&scratch, project, area, spelled_name(declaration));
        array_each (file, &files)
            if (path_within(area.folder, (*file)->path) &&
                map_add(&scratch, &searched, MAP_KEY(*file)))
                search_file(project, *file, declaration);
        if (found->count && !declaration->is_virtual) break;

        // The rest stand in the folders above.
        array_each (file, &files)
            if (map_add(&scratch, &searched, MAP_KEY(*file)))
                search_file(project, *file, declaration);
    } while (!found->count && area_widen(&scratch, project, &area));

    if (!found->count) note_unread(project, &files);
    arena_free(&scratch);
    return found;
}

Area area_of_callers(Arena *arena, Project *project, const Declaration *definition) {
    const File *file = definition->file;
    if (source_is_header(file->path)) return (Area){project->root};

    // Others can still include the source itself.
    if (definition->is_private && file->has_main) return (Area){NULL};
    return definition->is_private || file->has_main ? area_of_file(arena, file)
                                                    : (Area){project->root};
}
