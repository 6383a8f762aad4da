// Which of the project's files an include means, and which files include a given one.
#include "project/index.h"

#include "base/path.h"

enum { TIE_LIMIT = 4 }; // more equally near headers than this are other programs'

static void add_to_list(Arena *arena, Map *lists, const char *key, File *file) {
    void **slot = map_slot(arena, lists, text_of(key));
    if (!*slot) *slot = arena_new(arena, Files, 1);
    Files *list = *slot;
    if (!list->count || *array_last(list) != file) array_push(arena, list, file);
}

// NULL if there are none.
static const Files *files_named(Project *project, const char *name) {
    if (source_kind(name) == SOURCE_OTHER) return NULL;
    const Files *files = index_all(project);
    if (!project->by_name.entries)
        array_each (file, files)
            add_to_list(&project->arena, &project->by_name, path_name((*file)->path), *file);
    return map_get(&project->by_name, text_of(name));
}

// Those of C, POSIX, Windows and OpenMP, and the toolkit's for device code.
static const char SYSTEM_HEADERS[] =
    "assert.h ctype.h errno.h float.h inttypes.h limits.h math.h signal.h stdarg.h stdbool.h "
    "stddef.h stdint.h stdio.h stdlib.h string.h time.h "
    "fcntl.h getopt.h malloc.h memory.h strings.h unistd.h sys/mman.h sys/resource.h "
    "sys/stat.h sys/time.h sys/types.h windows.h omp.h "
    "cooperative_groups.h cuda_bf16.h cuda_fp16.h device_launch_parameters.h vector_types.h";

// A project's file of such a name is not what the angle brackets mean.
static bool is_system_header(IncludeName name) {
    return name.angled && (text_among(text_of(name.name), SYSTEM_HEADERS) ||
                           (!strchr(name.name, '/') && is_toolkit_header(name.name)));
}

static Files nearest_by_ending(Project *project, Arena *arena, const char *includer,
                               const char *name) {
    Files nearest = {0};
    const Files *candidates = files_named(project, path_name(name));
    if (!candidates) return nearest;
    const char *ending = path_join(arena, "/", name); // without any leading "../"
    size_t best = 0;
    array_each (file, candidates) {
        if (!text_ends_with(text_of((*file)->path), ending) || !strcmp((*file)->path, includer))
            continue;
        size_t shared = path_shared_length((*file)->path, includer);
        if (shared > best) nearest.count = 0;
        if (shared < best) continue;
        best = shared;
        array_push(arena, &nearest, *file);
    }
    if (nearest.count > TIE_LIMIT) nearest.count = 0;
    return nearest;
}

Files project_resolve(Project *project, Arena *arena, const char *includer, IncludeName name,
                      const Strings *include_dirs) {
    Files found = {0};
    if (is_cufix_header(text_of(name.name))) return found;
    File *file =
        name.angled
            ? NULL
            : index_find(project, path_join(arena, path_folder(arena, includer), name.name));
    for (size_t i = 0; !file && i < include_dirs->count; i++)
        file = index_find(project, path_join(arena, include_dirs->items[i], name.name));
    if (file)
        array_push(arena, &found, file);
    else if (!is_system_header(name))
        found = nearest_by_ending(project, arena, includer, name.name);
    return found;
}

Files file_included(Project *project, File *file, const Strings *include_dirs) {
    uint64_t under = 1;
    array_each (folder, include_dirs) under = (under * 31) + text_hash(text_of(*folder));
    if (file->included_under == under) return file->included;
    file->included_under = under;
    file->included.count = 0;
    const IncludeNames *names = file_include_names(file);
    Arena scratch = {0};
    array_each (name, names) {
        Files found = project_resolve(project, &scratch, file->path, *name, include_dirs);
        array_each (each, &found) array_push(file->arena, &file->included, *each);
    }
    arena_free(&scratch);
    return file->included;
}

static bool is_directly_in(const char *folder, const char *path) {
    return path_within(folder, path) && !strchr(path + strlen(folder) + 1, '/');
}

static void list_includes(Project *project, Arena *arena, const char *folder,
                          bool with_subfolders) {
    void **done =
        map_slot(&project->arena, &project->listed_folders[with_subfolders], text_of(folder));
    if (*done) return;
    *done = project;
    Files files = with_subfolders ? project_files_in(project, arena, folder)
                                  : index_files_around(project, arena, folder);
    array_each (each, &files) {
        File *file = *each;
        if (file->is_listed || !(with_subfolders || is_directly_in(folder, file->path))) continue;
        file->is_listed = true;
        const IncludeNames *names = file_include_names(file);
        array_each (name, names)
            if (source_kind(name->name) != SOURCE_OTHER)
                add_to_list(&project->arena, &project->by_included_name, path_name(name->name),
                            file);
    }
}

void project_read_includes(Project *project) {
    Arena scratch = {0};
    list_includes(project, &scratch, project->root, true);
    arena_free(&scratch);
}

static bool includes(Project *project, File *includer, const File *file,
                     const Strings *include_dirs) {
    Files included = file_included(project, includer, include_dirs);
    array_each (each, &included)
        if (strcmp((*each)->path, file->path) == 0) return strcmp(includer->path, file->path) != 0;
    return false;
}

Files file_includers(Project *project, Arena *arena, const File *file,
                     const Strings *include_dirs) {
    const char *folder =
        source_is_header(file->path) ? project->root : path_folder(arena, file->path);
    list_includes(project, arena, folder, true);
    for (const char *above = folder; above[1] && strcmp(above, project->root) != 0;) {
        above = path_folder(arena, above);
        list_includes(project, arena, above, false);
    }
    Files includers = {0};
    const Files *candidates = map_get(&project->by_included_name, text_of(path_name(file->path)));
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        File *candidate = candidates->items[i];
        bool is_near = path_within(folder, candidate->path) ||
                       candidate->path + path_shared_length(candidate->path, file->path) ==
                           path_name(candidate->path);
        if (is_near && includes(project, candidate, file, include_dirs))
            array_push(arena, &includers, candidate);
    }
    index_sort(&includers);
    return includers;
}
