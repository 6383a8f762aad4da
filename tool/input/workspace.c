// Facts about folders, each looked up once.
#include "input/workspace.h"

#include "base/file.h"
#include "base/path.h"
#include "build/flags.h"
#include "build/include_graph.h"
#include "input/glob.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

const char *workspace_show(Arena *arena, const Workspace *workspace, const char *path) {
    if (workspace->absolute_names && (!workspace->cwd[1] || !path_within(workspace->cwd, path)))
        return path;
    return path_relative(arena, workspace->cwd, path);
}

void workspace_note(Workspace *workspace, Strings *list, const char *path, const char *what) {
    Arena *arena = workspace->arena;
    const char *note = arena_printf(arena, "%s: %s", workspace_show(arena, workspace, path), what);
    array_push(arena, list, note);
}

// Only a warning, since the build may make the folder.
static void check_include_dirs(Workspace *workspace, const char *path, const ConfigLayer *layer) {
    Arena *arena = workspace->arena;
    array_each (folder, &layer->values.include_dirs)
        if (access(path_join(arena, path_folder(arena, path), *folder), F_OK) != 0)
            workspace_note(workspace, &workspace->warnings, path,
                           arena_printf(arena, "include-dirs: %s: %s", *folder, strerror(errno)));
}

static const Config *load_config(Workspace *workspace, const char *path) {
    Arena *arena = workspace->arena;
    Text text;
    const char *error = file_read(arena, path, &text);
    if (error) {
        workspace_note(workspace, &workspace->errors, path, error);
        return NULL;
    }
    Config *config = arena_new(arena, Config, 1);
    error = config_parse(arena, workspace_show(arena, workspace, path), text, config);
    if (error) array_push(arena, &workspace->errors, error);
    return error ? NULL : config;
}

static void read_flag_folders(Workspace *workspace) {
    Arena *arena = workspace->arena;
    Flags flags = {0};
    flags_add(arena, &flags, DIALECT_NVCC, workspace->cwd, workspace->options->flags);
    array_each (folder, &flags.search)
        array_push(arena, &workspace->flag_folders, real_path(arena, *folder));
}

bool workspace_open(Workspace *workspace, Arena *arena, const Options *options) {
    *workspace = (Workspace){.arena = arena, .options = options};
    char path[PATH_MAX];
    if (!getcwd(path, sizeof path)) {
        const char *error = arena_printf(arena, "the working folder: %s", strerror(errno));
        array_push(arena, &workspace->errors, error);
        return false;
    }
    workspace->cwd = arena_printf(arena, "%s", path);
    array_each (operand, &options->operands) workspace->absolute_names |= **operand == '/';
    if (options->stdin_filename) workspace->absolute_names = options->stdin_filename[0] == '/';
    read_flag_folders(workspace);
    if (!options->config) return true;

    const char *file = path_join(arena, workspace->cwd, options->config);
    workspace->named = load_config(workspace, file);
    const char *folder = path_folder(arena, file);
    workspace->named_folder = realpath(folder, path) ? arena_printf(arena, "%s", path) : folder;
    return workspace->named;
}

static bool has_config(Workspace *workspace, const char *folder) {
    if (workspace->named) return strcmp(folder, workspace->named_folder) == 0;
    struct stat status;
    if (lstat(path_join(workspace->arena, folder, CONFIG_NAME), &status) == 0) return true;
    const char *misnamed = path_join(workspace->arena, folder, ".cufix.yml");
    if (lstat(misnamed, &status) == 0)
        workspace_note(workspace, &workspace->warnings, misnamed,
                       "it is not read; name it " CONFIG_NAME);
    return false;
}

Folder *workspace_folder(Workspace *workspace, const char *path) {
    Arena *arena = workspace->arena;
    Folder *folder = map_get(&workspace->folders, text_of(path));
    if (folder) return folder;
    folder = arena_new(arena, Folder, 1);
    *map_slot(arena, &workspace->folders, text_of(path)) = folder;
    folder->path = arena_printf(arena, "%s", path);
    if (path[1]) {
        folder->parent = workspace_folder_of(workspace, path);
        folder->git_top = folder->parent->git_top;
        folder->configured = folder->parent->configured;
        struct stat status;
        folder->is_linked =
            folder->parent->is_linked || (lstat(path, &status) == 0 && S_ISLNK(status.st_mode));
    }
    if (listing_is_git_top(arena, path)) folder->git_top = folder;
    if (has_config(workspace, path)) folder->configured = folder;
    return folder;
}

Folder *workspace_folder_of(Workspace *workspace, const char *file) {
    size_t length = (size_t)(path_name(file) - file);
    Folder *known = map_get(&workspace->folders, (Text){file, length > 1 ? length - 1 : length});
    return known ? known : workspace_folder(workspace, path_folder(workspace->arena, file));
}

Folder *workspace_root(const Workspace *workspace, const Folder *folder) {
    if (folder->configured) return folder->configured;
    return folder->git_top ? folder->git_top : workspace->loose_root;
}

const Config *workspace_config(Workspace *workspace, const Folder *folder) {
    static const Config defaults;
    if (workspace->named) return workspace->named;
    Folder *holder = folder->configured;
    if (!holder) return &defaults;
    if (!holder->config && !holder->config_is_broken) {
        const char *path = path_join(workspace->arena, holder->path, CONFIG_NAME);
        holder->config = load_config(workspace, path);
        holder->config_is_broken = !holder->config;
        if (!holder->config) return NULL;
        check_include_dirs(workspace, path, &holder->config->top);
        array_each (layer, &holder->config->overrides) check_include_dirs(workspace, path, layer);
    }
    return holder->config;
}

// Outermost first, so that settings inside an excluded folder are never read. A repository with
// settings at its top is a project of its own.
static bool settings_exclude(Workspace *workspace, const Folder *holder, const char *file) {
    const Folder *outer =
        holder->parent && holder->git_top != holder ? holder->parent->configured : NULL;
    if (outer && settings_exclude(workspace, outer, file)) return true;
    const Config *config = workspace_config(workspace, holder);
    return config && glob_any_matches(&config->excludes, holder->path, file);
}

// A shell completes a path from the working folder or from "/", so such a pattern counts from
// there. But in a checkout at /src, `--exclude /src` means its subfolder and not all of it.
static bool excludes_as_path(const Workspace *workspace, const char **pattern, const char *file) {
    Strings one = {pattern, 1, 1};
    if (**pattern == '*' || !strchr(*pattern, '/')) return false;
    if (**pattern != '/') return glob_any_matches(&one, workspace->cwd, file);
    return glob_any_matches(&one, "/", file) &&
           !glob_any_matches(&one, "/", arena_printf(workspace->arena, "%s/", workspace->cwd));
}

static bool option_excludes(const Workspace *workspace, const Folder *root, const char *file) {
    const Strings *patterns = &workspace->options->excludes;
    array_each (pattern, patterns)
        if (excludes_as_path(workspace, pattern, file)) return true;
    return glob_any_matches(patterns, root->path, file);
}

bool workspace_excludes(Workspace *workspace, const char *file) {
    const Folder *root = workspace_root(workspace, workspace_folder_of(workspace, file));
    return root &&
           (option_excludes(workspace, root, file) || settings_exclude(workspace, root, file));
}

const Listing *workspace_contents(Workspace *workspace, Folder *folder) {
    if (!folder->contents) {
        const char *top = folder->git_top ? folder->git_top->path : NULL;
        Listing contents = listing_make(workspace->arena, top, folder->path);
        folder->contents = arena_keep(workspace->arena, contents);
    }
    return folder->contents;
}
