// From the paths on the command line to the files that a run analyses.
#include "input/targets.h"

#include "base/path.h"
#include "input/glob.h"
#include "input/inputs.h"
#include "input/operands.h"
#include "model/source.h"
#include "project/unlisted.h"

#include <errno.h>
#include <sys/stat.h>

static const char *common_folder(Arena *arena, const char *a, const char *b) {
    while (a && !path_within(a, b)) a = path_folder(arena, a);
    return a ? a : b;
}

// The working folder when it holds the inputs that belong to no project, else their common parent.
static void choose_loose_root(Workspace *workspace, const Inputs *inputs) {
    const char *common = NULL;
    array_each (input, inputs) {
        const Folder *folder = input->is_folder ? workspace_folder(workspace, input->real)
                                                : workspace_folder_of(workspace, input->real);
        if (!workspace_root(workspace, folder))
            common = common_folder(workspace->arena, common, folder->path);
    }
    if (!common) return;
    bool holds = workspace->cwd[1] && path_within(workspace->cwd, common); // "/" is no project
    workspace->loose_root = workspace_folder(workspace, holds ? workspace->cwd : common);
}

// `link` is the name that the file was reached by, if that is another.
static void add_target(Workspace *workspace, const char *path, const char *link, Targets *targets) {
    if (is_cufix_header(text_of(path)) || workspace_excludes(workspace, path)) return;
    Folder *folder = workspace_folder_of(workspace, path);
    Folder *root = workspace_root(workspace, folder);
    Target target = {.path = path, .folder = folder, .root = root};
    target.config = workspace_config(workspace, folder);
    if (!target.config) return;
    if (link) array_push(workspace->arena, &target.links, link);
    array_push(workspace->arena, targets, target);
}

static void add_link(Workspace *workspace, const char *link, Targets *targets) {
    if (workspace_excludes(workspace, link)) return;

    const char *real = NULL;
    const char *fault = inputs_follow_link(workspace, link, &real);
    struct stat status;
    if (fault)
        workspace_note(workspace, &workspace->warnings, link,
                       arena_printf(workspace->arena, "this link was skipped: %s", fault));
    else if (stat(real, &status) == 0 && !S_ISDIR(status.st_mode))
        add_target(workspace, real, link, targets);
}

static void add_listed(Workspace *workspace, const char *path, Targets *targets) {
    struct stat status;
    bool is_there = lstat(path, &status) == 0;
    if (is_there && S_ISLNK(status.st_mode))
        add_link(workspace, path, targets);
    else if (is_there || (errno != ENOENT && errno != ENOTDIR))
        add_target(workspace, path, NULL, targets);
}

static const char *repository_of(const Listing *listing, const char *file) {
    array_each (repository, &listing->repositories)
        if (path_within(*repository, file)) return *repository;
    return NULL;
}

static bool is_included_in(Workspace *workspace, Folder *root, const char *file) {
    if (!path_within(root->path, file)) return false;
    workspace_listing(workspace, root);
    return map_get(&root->included, text_of(file)) != NULL;
}

// Where git failed, nobody knows which files it ignores.
static bool lies_in_fault(const Listing *listing, const char *file) {
    array_each (fault, &listing->faults)
        if (path_within(fault->path, file)) return true;
    return false;
}

static bool excludes_folder(Workspace *workspace, const char *path) {
    return workspace_excludes(workspace, path_join(workspace->arena, path, "*"));
}

typedef Array(Folder *) Roots;

// Of the projects that the folder's sources belong to.
static Roots roots_in(Workspace *workspace, const Folder *folder, const Listing *contents) {
    Roots roots = {0};
    Map seen = {0};
    Folder *own = workspace_root(workspace, folder);
    map_add(workspace->arena, &seen, MAP_KEY(own));
    array_push(workspace->arena, &roots, own);

    array_each (file, &contents->files) {
        const Folder *holder = workspace_folder_of(workspace, *file);
        Folder *root = workspace_root(workspace, holder);
        if (!holder->is_linked && !repository_of(contents, *file) &&
            map_add(workspace->arena, &seen, MAP_KEY(root)))
            array_push(workspace->arena, &roots, root);
    }
    return roots;
}

// The sources, and the files of other suffixes that their projects include.
static Strings files_to_check(Workspace *workspace, Folder *folder) {
    Arena *arena = workspace->arena;
    const Listing *contents = workspace_contents(workspace, folder);
    Strings files = {0};
    array_each (file, &contents->files)
        if (!lies_in_fault(contents, *file)) array_push(arena, &files, *file);

    Roots roots = roots_in(workspace, folder, contents);
    array_each (file, &contents->others)
        array_each (root, &roots)
            if (is_included_in(workspace, *root, *file) && !lies_in_fault(contents, *file))
                array_push(arena, &files, *file);
    return files;
}

// CMake keeps the programs with which it tries out the compilers there.
static bool is_cmake_output(const char *folder, const char *file) {
    return strstr(file + (folder[1] ? strlen(folder) : 0), "/CMakeFiles/") != NULL;
}

static void add_folder(Workspace *workspace, const char *path, Targets *targets) {
    Folder *folder = workspace_folder(workspace, path);
    const Listing *contents = workspace_contents(workspace, folder);
    array_each (fault, &contents->faults)
        if (!excludes_folder(workspace, fault->path))
            workspace_note(workspace, &workspace->errors, fault->path, fault->cause);

    Map skipped = {0};
    Strings files = files_to_check(workspace, folder);
    array_each (file, &files) {
        // Git still lists the tracked files of a folder that has become a link.
        if (workspace_folder_of(workspace, *file)->is_linked) continue;
        if (is_cmake_output(path, *file)) continue;
        if (glob_any_matches(&workspace->options->excludes, path, *file)) continue;

        const char *repository = repository_of(contents, *file);
        if (!repository)
            add_listed(workspace, *file, targets);
        else if (!map_get(&skipped, text_of(repository)) && !workspace_excludes(workspace, *file) &&
                 map_add(workspace->arena, &skipped, text_of(repository)))
            workspace_note(workspace, &workspace->warnings, repository,
                           "skipped, as it is a repository of its own; name it or exclude it");
    }
}

// With a `files:` pattern of its own, a hook is handed files of every kind.
static void add_file(Workspace *workspace, const Input *input, Targets *targets) {
    Folder *root = workspace_root(workspace, workspace_folder_of(workspace, input->real));
    bool is_link = strcmp(input->named, input->real) != 0;
    bool is_source = workspace->options->stdin_filename || may_be_named(input->named) ||
                     is_included_in(workspace, root, input->real);
    if (is_source && !(is_link && workspace_excludes(workspace, input->named)))
        add_target(workspace, input->real, is_link ? input->named : NULL, targets);
    else if (!is_source && !is_under_pre_commit())
        workspace_note(workspace, &workspace->errors, input->named,
                       "this is not the suffix of a C, C++ or CUDA source, and no #include is seen "
                       "to name it");
}

// A fault in a folder that was named is an error already.
static void warn_of_faults(Workspace *workspace, const Inputs *inputs, const Listing *listing) {
    array_each (fault, &listing->faults) {
        bool is_named = false;
        array_each (input, inputs) is_named |= path_within(input->real, fault->path);
        if (is_named || excludes_folder(workspace, fault->path)) continue;

        const char *effect = fault->was_walked
                                 ? "so files that it ignores are read for macros and callers too"
                                 : "so the macros and callers in it are unknown";
        workspace_note(workspace, &workspace->warnings, fault->path,
                       arena_printf(workspace->arena, "%s, %s", fault->cause, effect));
    }
}

// Listed here, a project is listed once for all workers.
static void list_projects(Workspace *workspace, const Inputs *inputs, const Targets *targets) {
    Map seen = {0};
    array_each (target, targets) {
        if (map_add(workspace->arena, &seen, MAP_KEY(target->root)))
            warn_of_faults(workspace, inputs, workspace_listing(workspace, target->root));
        target->header = header_place_of(workspace, target->root, target->path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const Target *)a)->path, ((const Target *)b)->path);
}

static void sort_and_merge(Arena *arena, Targets *targets) {
    array_sort(targets, compare_paths);
    size_t kept = 0;
    array_each (target, targets) {
        Target *last = kept ? &targets->items[kept - 1] : NULL;
        if (last && compare_paths(last, target) == 0) {
            array_each (link, &target->links) array_push(arena, &last->links, *link);
        } else {
            targets->items[kept++] = *target;
        }
    }
    targets->count = kept;
}

// What changed in the work tree, or NULL after an error, which is reported once.
static const Changes *changes_in(Workspace *workspace, const Folder *top, Map *known) {
    Arena *arena = workspace->arena;
    void **slot = map_slot(arena, known, text_of(top ? top->path : ""));
    if (!*slot) {
        Changes *changes = arena_new(arena, Changes, 1);
        *changes = top ? changes_since(arena, top->path, workspace->options->since)
                       : (Changes){.error = "--since needs files in a git repository"};
        if (changes->error) array_push(arena, &workspace->errors, changes->error);
        *slot = changes;
    }
    const Changes *changes = *slot;
    return changes->error ? NULL : changes;
}

void targets_keep_changed(Workspace *workspace, Targets *targets) {
    if (!workspace->options->since) return;

    Map known = {0};
    size_t kept = 0;
    array_each (target, targets) {
        const Folder *top = target->folder->git_top;
        const Changes *changes = changes_in(workspace, top, &known);
        if (!changes || !top) continue;
        target->changed =
            changes_of(changes, path_relative(workspace->arena, top->path, target->path));
        if (!target->changed || target->changed->count) targets->items[kept++] = *target;
    }
    targets->count = kept;
}

Targets targets_find(Workspace *workspace) {
    Inputs inputs = inputs_find(workspace);
    choose_loose_root(workspace, &inputs);

    Targets targets = {0};
    array_each (input, &inputs) {
        if (input->is_folder)
            add_folder(workspace, input->real, &targets);
        else
            add_file(workspace, input, &targets);
    }

    sort_and_merge(workspace->arena, &targets);
    targets_keep_changed(workspace, &targets);
    list_projects(workspace, &inputs, &targets);
    return targets;
}

// The headers in other folders of `-- FLAGS` are not the project's.
static Strings with_flag_folders(Arena *arena, const Workspace *workspace, const Folder *root,
                                 const Strings *include_dirs) {
    const char *top = root->git_top ? root->git_top->path : root->path;
    Strings folders = {0};
    array_each (folder, include_dirs) array_push(arena, &folders, *folder);
    array_each (folder, &workspace->flag_folders)
        if (path_within(top, *folder) && !is_among_packages(*folder + strlen(top)))
            array_push(arena, &folders, *folder);
    return folders;
}

Settings target_settings(Arena *arena, const Workspace *workspace, const Target *target) {
    Settings settings = config_settings(arena, target->config, target->root->path, target->path);
    settings.include_dirs =
        with_flag_folders(arena, workspace, target->root, &settings.include_dirs);
    if (workspace->options->strict) settings.strict_launches = settings.strict_calls = true;
    if (workspace->options->has_on_error) settings.on_error = workspace->options->on_error;
    return settings;
}

const char *targets_base(Workspace *workspace, const Targets *targets) {
    const char *common = NULL;
    array_each (target, targets) {
        const Folder *top = target->root->git_top;
        // Settings may stand above the repository. Only a patch has to reach the header there.
        if (!top && !workspace->options->diff) top = target->folder->git_top;
        common = common_folder(workspace->arena, common, (top ? top : target->root)->path);
    }
    const Folder *here = workspace_folder(workspace, workspace->cwd);
    const char *anchor = here->git_top ? here->git_top->path : here->path;
    if (!common) return anchor;
    bool is_repository = workspace_folder(workspace, common)->git_top;
    return path_within(anchor, common) && (here->git_top || !is_repository) ? anchor : common;
}
