// The root is walked once, when the first include is found nowhere else.
#include "project/unlisted.h"

#include "base/file.h"
#include "base/path.h"
#include "build/include_graph.h"
#include "project/endings.h"

#include <dirent.h>
#include <sys/stat.h>

// An ignored folder may hold a data set. The walk takes the shallow folders first, and ends here.
enum { ENTRY_LIMIT = 100000 };

typedef struct Unlisted {
    Strings build_folders;
    bool is_walked;
    Map by_ending;
} Unlisted;

typedef struct {
    Arena arena;
    Project *project;
    Strings folders; // found so far
    Strings files;
    size_t entries;
} Walk;

bool is_among_packages(const char *path) {
    for (const char *at = path; *at; at += strspn(at, "/")) {
        Text name = {at, strcspn(at, "/")};
        if (text_among(name, "_deps site-packages dist-packages node_modules vcpkg_installed"))
            return true;
        at += name.length;
    }
    return false;
}

bool is_never_included(const char *path) {
    const char *name = path_name(path);
    return name[0] == '.' || text_among(text_of(name), "CMakeLists.txt Makefile LICENSE README") ||
           text_among(text_of(path_suffix(name)),
                      ".md .rst .html .pdf .py .pyi .pyc .ipynb .sh .pl .bat .cmake .mk .yml .yaml "
                      ".toml .png .jpg .jpeg .gif .svg .gz .zip .o .a .so .d");
}

static Unlisted *unlisted_of(Project *project) {
    if (!project->unlisted) project->unlisted = arena_new(&project->arena, Unlisted, 1);
    return project->unlisted;
}

void unlisted_use_folders(Project *project, const Strings *folders, const char *build_folder) {
    Arena *arena = &project->arena;
    array_each (folder, folders) {
        const char *top = path_within(project->root, *folder) ? project->root : build_folder;
        if (path_within(top, *folder) && !is_among_packages(*folder + strlen(top)))
            array_push(arena, &unlisted_of(project)->build_folders,
                       arena_printf(arena, "%s", *folder));
    }
}

File *unlisted_at(Arena *arena, Project *project, const char *path) {
    return file_exists(path) ? project_file(project, real_path(arena, path)) : NULL;
}

static int compare_to_folder(const void *folder, const void *file) {
    const char *path = (*(File *const *)file)->path;
    return strncmp(folder, path, strlen(folder));
}

// include/app -> ../src: a link counts if it leads to sources of the project, by no other link and
// not in a circle.
static bool is_link_to_sources(Walk *walk, const char *parent, const char *path) {
    const Files *files = &walk->project->files;
    const char *real = real_path(&walk->arena, path);
    return files->count && !path_within(real, parent) &&
           bsearch(arena_printf(&walk->arena, "%s/", real), (const void *)files->items,
                   files->count, sizeof(File *), compare_to_folder) &&
           strcmp(real_path(&walk->arena, parent), parent) == 0;
}

static bool is_folder(const char *path, const struct dirent *entry) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void add_entry(Walk *walk, const char *folder, const struct dirent *entry) {
    const char *name = entry->d_name;
    if (name[0] == '.' || (entry->d_type != DT_DIR && is_never_included(name))) return;

    const char *path = arena_printf(&walk->arena, "%s/%s", folder[1] ? folder : "", name);
    const File *known = project_find(walk->project, path);
    if (known && known->is_listed) return;

    if (is_folder(path, entry) ||
        (entry->d_type != DT_REG && is_link_to_sources(walk, folder, path))) {
        if (!is_among_packages(name)) array_push(&walk->arena, &walk->folders, path);
    } else if (*path_suffix(name)) {
        array_push(&walk->arena, &walk->files, path);
    }
}

// A repository, a Python environment or a toolkit below the root is somebody else's.
static void read_folder(Walk *walk, const char *folder) {
    DIR *stream = opendir(folder);
    if (!stream) return;

    size_t folders_before = walk->folders.count;
    size_t files_before = walk->files.count;
    bool is_foreign = false;
    for (const struct dirent *entry; walk->entries++ < ENTRY_LIMIT && (entry = readdir(stream));) {
        is_foreign |= text_among(text_of(entry->d_name), ".git pyvenv.cfg conda-meta crt");
        add_entry(walk, folder, entry);
    }
    closedir(stream);

    if (is_foreign && strcmp(folder, walk->project->root) != 0) {
        walk->folders.count = folders_before;
        walk->files.count = files_before;
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void walk_root(Project *project, Map *by_ending) {
    Walk walk = {.project = project};
    array_push(&walk.arena, &walk.folders, project->root);
    for (size_t i = 0; i < walk.folders.count && walk.entries < ENTRY_LIMIT; i++)
        read_folder(&walk, walk.folders.items[i]);

    array_sort(&walk.files, compare_paths);
    array_each (path, &walk.files)
        endings_add(&project->arena, by_ending, project->root,
                    arena_copy(&project->arena, *path, strlen(*path)));
    arena_free(&walk.arena);
}

Strings unlisted_nearest(Arena *arena, Project *project, const char *includer, const char *name) {
    Unlisted *unlisted = unlisted_of(project);
    Strings found = {0};
    array_each (folder, &unlisted->build_folders) {
        const char *path = path_join(arena, *folder, name);
        if (!file_exists(path)) continue;
        array_push(arena, &found, path);
        return found;
    }

    if (!unlisted->is_walked) walk_root(project, &unlisted->by_ending);
    unlisted->is_walked = true;

    found = endings_nearest(arena, &unlisted->by_ending, includer, name, CASE_EXACT);
    return found.count ? found
                       : endings_nearest(arena, &unlisted->by_ending, includer, name, CASE_ANY);
}
