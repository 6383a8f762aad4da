// Climbs from the declarations of a name to the files that include them.
#include "project/users.h"

#include "base/path.h"

enum {
    USER_LIMIT = 16,       // of those that see the last error, and of the others
    CLIMB_LIMIT = 128,     // past this many candidates, a header's includers are left out
    NEIGHBOUR_LIMIT = 256, // in a larger folder, a declaration says little of whose function it is
};

typedef struct {
    Scope *scope;
    Files files;
    Map seen;
} Candidates;

static void add_candidates(Candidates *candidates, Files files) {
    Scope *scope = candidates->scope;
    array_each (file, &files) {
        void **seen = map_slot(scope->arena, &candidates->seen, text_of((*file)->path));
        if (!*seen && strcmp((*file)->path, scope->file->path) != 0)
            array_push(scope->arena, &candidates->files, *file);
        *seen = *file;
    }
}

static void add_header(Candidates *candidates, File **file) {
    add_candidates(candidates, (Files){file, 1, 1});
    add_candidates(candidates, scope_includers(candidates->scope, *file));
}

static Files find_candidates(Scope *scope, Text name) {
    Candidates found = {.scope = scope};
    uint64_t hash = text_hash(name);
    array_each (file, &scope->own)
        if (*file == scope->file || outline_may_have(file_outline(*file), NAME_DECLARED, hash))
            add_header(&found, file);
    const char *folder = path_folder(scope->arena, scope->file->path);
    Files neighbours = project_files_in(scope->project, scope->arena, folder);
    for (size_t i = 0; i < neighbours.count && neighbours.count <= NEIGHBOUR_LIMIT; i++) {
        File **file = &neighbours.items[i];
        const Outline *outline = file_outline(*file);
        if (!outline_may_have(outline, NAME_DECLARED, hash) ||
            outline_may_have(outline, NAME_DEFINED, hash))
            continue;
        if (source_is_header((*file)->path))
            add_header(&found, file);
        else
            add_candidates(&found, (Files){file, 1, 1});
    }
    for (size_t i = 0; i < found.files.count && found.files.count < CLIMB_LIMIT; i++)
        if (source_is_header(found.files.items[i]->path))
            add_candidates(&found, scope_includers(scope, found.files.items[i]));
    return found.files;
}

static bool sees_last_error(const Scope *scope) {
    array_each (file, &scope->own)
        if (file_traces(*file)->mentions_last_error) return true;
    return false;
}

Users users_of(Scope *scope, Text name) {
    Users users = {0};
    if (text_is(name, "main")) return users;
    size_t readers = 0;
    size_t others = 0;
    Files candidates = find_candidates(scope, name);
    array_each (file, &candidates) {
        if (!file_spells(*file, name)) continue;
        User user = {scope_of(scope, *file), false};
        user.sees_last_error = sees_last_error(user.scope);
        if ((user.sees_last_error || !file_traces(*file)->has_main) &&
            (user.sees_last_error ? readers++ : others++) < USER_LIMIT)
            array_push(scope->arena, &users, user);
    }
    return users;
}
