// The list of the project's files.
#include "project/index.h"

#include "base/file.h"
#include "base/path.h"

#include <sys/stat.h>

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(File *const *)a)->path, (*(File *const *)b)->path);
}

void index_sort(Files *files) {
    array_sort(files, compare_paths);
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

static File *known_file(const Project *project, const char *path) {
    size_t at = first_from(&project->files, path);
    if (at < project->files.count && strcmp(project->files.items[at]->path, path) == 0)
        return project->files.items[at];
    return map_get(&project->unlisted, text_of(path));
}

static File *new_file(Project *project, const char *path) {
    File *file = arena_new(&project->arena, File, 1);
    *file =
        (File){.path = arena_copy(&project->arena, path, strlen(path)), .arena = &project->arena};
    return file;
}

// Files that were met before keep what is known of them.
static void take_list(Project *project, const Strings *paths) {
    Files files = {0};
    array_reserve(&project->arena, &files, paths->count);
    array_each (path, paths) {
        if (is_cufix_header(text_of(*path))) continue;
        File *known = known_file(project, *path);
        array_push(&project->arena, &files, known ? known : new_file(project, *path));
    }
    index_sort(&files);
    project->files = files;
}

Project *project_open_unlisted(const char *root, Lister lister) {
    Arena arena = {0};
    Project *project = arena_new(&arena, Project, 1);
    project->root = arena_copy(&arena, root, strlen(root));
    project->lister = lister;
    project->tokenizer = tokenizer_open(&arena);
    project->arena = arena;
    return project;
}

Project *project_open(const char *root, const Strings *files) {
    Project *project = project_open_unlisted(root, (Lister){0});
    take_list(project, files);
    project->listed = LISTED_ALL;
    return project;
}

const Files *index_all(Project *project) {
    if (project->listed != LISTED_ALL)
        take_list(project, project->lister.all(project->lister.context));
    project->listed = LISTED_ALL;
    return &project->files;
}

static const Files *near_or_all(Project *project, bool is_near) {
    if (is_near && project->listed == LISTED_NONE) {
        const Strings *near = project->lister.near(project->lister.context);
        if (!near) return index_all(project);
        take_list(project, near);
        project->listed = LISTED_NEAR;
    }
    return is_near ? &project->files : index_all(project);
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

static Files files_below(const Files *files, Arena *arena, const char *folder) {
    const char *stem = folder[1] ? folder : "";
    size_t first = first_from(files, arena_printf(arena, "%s/", stem));
    size_t end = first_from(files, arena_printf(arena, "%s%c", stem, '/' + 1));
    return first < end ? (Files){files->items + first, end - first, end - first} : (Files){0};
}

static bool is_below_target(const Project *project, const char *path) {
    return project->lister.folder && path_within(project->lister.folder, path);
}

Files project_files_in(Project *project, Arena *arena, const char *folder) {
    return files_below(near_or_all(project, is_below_target(project, folder)), arena, folder);
}

Files index_files_around(Project *project, Arena *arena, const char *folder) {
    const char *path = project->lister.folder;
    bool is_above = path && path_within(folder, path) && strlen(folder) >= strlen(project->root);
    return files_below(near_or_all(project, is_above || is_below_target(project, folder)), arena,
                       folder);
}

File *index_find(Project *project, const char *path) {
    File *known = known_file(project, path);
    if (known) return known;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode)) {
        File *file = *map_slot(&project->arena, &project->unlisted, text_of(path)) =
            new_file(project, path);
        if (!S_ISREG(status.st_mode))
            file->fault = NOT_REGULAR; // even opening a device can do harm
        return file;
    }
    if (project->listed == LISTED_ALL) return NULL;
    index_all(project); // it may be listed and deleted
    return known_file(project, path);
}
