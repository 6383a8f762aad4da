// The list of the project's files.
#include "project/index.h"

#include "base/file.h"
#include "base/path.h"

static File *new_file(Project *project, const char *path) {
    File *file = arena_new(&project->arena, File, 1);
    *file =
        (File){.path = arena_copy(&project->arena, path, strlen(path)), .arena = &project->arena};
    return file;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(File *const *)a)->path, (*(File *const *)b)->path);
}

void index_sort(Files *files) {
    array_sort(files, compare_paths);
}

Project *project_open(const char *root, const Strings *files) {
    Arena arena = {0};
    Project *project = arena_new(&arena, Project, 1);
    project->root = arena_copy(&arena, root, strlen(root));
    project->tokenizer = tokenizer_open(&arena);
    array_reserve(&arena, &project->files, files->count);
    project->arena = arena;
    array_each (path, files)
        if (!is_cufix_header(text_of(*path)))
            array_push(&project->arena, &project->files, new_file(project, *path));
    index_sort(&project->files);
    return project;
}

void project_close(Project *project) {
    index_free_units(project);
    tokenizer_close(project->tokenizer);
    Arena arena = project->arena;
    arena_free(&arena);
}

const char *project_root(const Project *project) {
    return project->root;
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

Files project_files_in(const Project *project, Arena *arena, const char *folder) {
    const char *stem = folder[1] ? folder : "";
    size_t first = first_from(&project->files, arena_printf(arena, "%s/", stem));
    size_t end = first_from(&project->files, arena_printf(arena, "%s%c", stem, '/' + 1));
    return first < end ? (Files){project->files.items + first, end - first, end - first}
                       : (Files){0};
}

File *index_find(Project *project, const char *path) {
    size_t at = first_from(&project->files, path);
    if (at < project->files.count && strcmp(project->files.items[at]->path, path) == 0)
        return project->files.items[at];
    File *known = map_get(&project->unlisted, text_of(path));
    if (known || !file_exists(path)) return known;
    return *map_slot(&project->arena, &project->unlisted, text_of(path)) = new_file(project, path);
}

bool is_cufix_header(Text path) {
    return text_among(path_name_in(path), "cufix.h cufix.hpp");
}

bool is_toolkit_header(const char *path) {
    return text_among(
        text_of(path_name(path)),
        "cuda.h cuda_runtime.h cuda_runtime_api.h driver_types.h cublas.h cublas_v2.h "
        "cublas_api.h cublasLt.h cudnn.h cufft.h curand.h cusparse.h cusolverDn.h "
        "cusolverSp.h nccl.h nvrtc.h");
}
