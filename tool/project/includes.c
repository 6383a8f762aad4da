// Resolves includes without the build's flags.
#include "project/includes.h"

#include "base/path.h"

// More headers than this that are equally near belong to other programs, and none is taken.
enum { TIE_LIMIT = 4 };

// Those of C, POSIX, Windows and OpenMP, and the toolkit's for device code.
static const char SYSTEM_HEADERS[] =
    "assert.h ctype.h errno.h float.h inttypes.h limits.h math.h signal.h stdarg.h stdbool.h "
    "stddef.h stdint.h stdio.h stdlib.h string.h time.h "
    "fcntl.h getopt.h malloc.h memory.h strings.h unistd.h sys/mman.h sys/resource.h "
    "sys/stat.h sys/time.h sys/types.h windows.h omp.h "
    "cooperative_groups.h cuda_bf16.h cuda_fp16.h device_launch_parameters.h vector_types.h";

static bool is_system_header(const char *name) {
    return text_among(text_of(name), SYSTEM_HEADERS) ||
           (!strchr(name, '/') && is_toolkit_header(name));
}

// `/src/util/io.h` is listed under `/io.h`, `/util/io.h` and `/src/util/io.h`.
static void list_endings(Project *project) {
    array_each (file, &project->files)
        for (const char *ending = (*file)->path; ending; ending = strchr(ending + 1, '/')) {
            Files *files = map_entry(&project->arena, &project->by_ending, text_of(ending), Files);
            array_push(&project->arena, files, *file);
            if (ending == (*file)->path)
                ending += strlen(path_folder(&project->arena, project->root)) - 1;
        }
}

static size_t first_from(const Files *sorted, const char *path) {
    size_t low = 0;
    size_t high = sorted->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(sorted->items[middle]->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Files nearest_by_ending(Arena *arena, Project *project, const char *includer,
                               const char *name) {
    Files nearest = {0};
    if (source_kind(name) == SOURCE_OTHER) return nearest;
    if (!project->by_ending.entries) list_endings(project);
    const Files *candidates = map_get(&project->by_ending, text_of(path_join(arena, "/", name)));
    if (!candidates) return nearest;

    // In the order of paths, the nearest stand around the includer.
    size_t middle = first_from(candidates, includer);
    size_t first = middle > TIE_LIMIT ? middle - TIE_LIMIT - 1 : 0;
    size_t best = 0;
    for (size_t i = first; i < candidates->count && i <= middle + TIE_LIMIT + 1; i++) {
        File *file = candidates->items[i];
        size_t shared = path_shared_length(file->path, includer);
        if (shared < best || strcmp(file->path, includer) == 0) continue;

        if (shared > best) nearest.count = 0;
        best = shared;
        array_push(arena, &nearest, file);
    }
    return nearest.count > TIE_LIMIT ? (Files){0} : nearest;
}

Files include_resolve(Arena *arena, Project *project, const File *includer, const char *name,
                      bool angled) {
    Files found = {0};
    if (is_cufix_header(text_of(name))) return found;

    File *file =
        angled ? NULL
               : project_find(project, path_join(arena, path_folder(arena, includer->path), name));
    array_each (folder, &project->settings.include_dirs)
        if (!file) file = project_find(project, path_join(arena, *folder, name));

    if (file)
        array_push(arena, &found, file);
    else if (!angled || !is_system_header(name))
        found = nearest_by_ending(arena, project, includer->path, name);
    return found;
}

const Files *file_included(Project *project, File *file) {
    if (file->included) return file->included;
    project_read(project, file);
    file->included = arena_new(&project->arena, Files, file->includes.count);

    Arena scratch = {0};
    for (size_t i = 0; i < file->includes.count; i++) {
        const Include *include = &file->includes.items[i];
        Files found = include_resolve(&scratch, project, file, include->name, include->angled);
        array_each (each, &found) array_push(&project->arena, &file->included[i], *each);
    }
    arena_free(&scratch);
    return file->included;
}

static bool includes(Project *project, File *includer, const File *file) {
    const Files *included = file_included(project, includer);
    for (size_t i = 0; i < includer->includes.count; i++)
        array_each (each, &included[i])
            if (*each == file) return includer != file;
    return false;
}

Files file_includers(Arena *arena, Project *project, Area area, const File *file) {
    if (file->has_main) return (Files){0};
    const File *listed = project_find(project, file->path);

    Files candidates = files_including_name(arena, project, area, path_name(file->path));
    Files includers = array_emptied(candidates);
    array_each (candidate, &candidates)
        if (includes(project, *candidate, listed)) array_push(arena, &includers, *candidate);
    return includers;
}
