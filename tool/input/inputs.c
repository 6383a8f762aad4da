// No link may open a file outside the project, or one that is no source, to `fix`.
#include "input/inputs.h"

#include "base/file.h"
#include "base/path.h"
#include "input/operands.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

static const char *real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_printf(arena, "%s", real) : NULL;
}

static bool is_within_project(const Workspace *workspace, const Folder *folder, const char *path) {
    const Folder *root = workspace_root(workspace, folder);
    return !root || path_within(root->path, path) ||
           (folder->git_top && path_within(folder->git_top->path, path));
}

static bool is_free_of_links(Arena *arena, const char *path) {
    const char *real = real_path(arena, path);
    return real && strcmp(real, path) == 0;
}

// Without git or settings, a link would move the root to wherever it leads. One to a folder may be
// the way into a project.
static bool writes_out_of_working_folder(Workspace *workspace, const Input *input) {
    const Options *options = workspace->options;
    struct stat status;
    bool is_file_link =
        lstat(input->named, &status) == 0 && S_ISLNK(status.st_mode) && file_exists(input->real);
    return options->action == ACTION_FIX && !options->diff &&
           (is_file_link || !workspace_root(workspace, workspace_folder(workspace, input->real))) &&
           path_within(workspace->cwd, input->named) && !path_within(workspace->cwd, input->real);
}

// CI names whatever a pull request added, and that may be a link to any file on the machine.
static bool leaves_its_project(Workspace *workspace, const Input *input) {
    if (strcmp(input->named, input->real) == 0) return false;
    const Folder *working = workspace_root(workspace, workspace_folder(workspace, workspace->cwd));
    if (working && path_within(working->path, input->real)) return false;
    const char *above = path_folder(workspace->arena, input->named);
    while (above[1] && !is_free_of_links(workspace->arena, above))
        above = path_folder(workspace->arena, above);
    const Folder *folder = workspace_folder(workspace, above);
    return workspace_root(workspace, folder) ? !is_within_project(workspace, folder, input->real)
                                             : writes_out_of_working_folder(workspace, input);
}

static const char *link_refusal(Arena *arena, const Input *input) {
    return arena_printf(arena, "a link leads out of the project; to go there, name %s itself",
                        input->real);
}

// A link must not open to `fix` what its own name would not.
static bool may_be_linked(const char *real) {
    return may_be_named(real) && !strstr(real, "/.git/");
}

#define NOT_TO_A_SOURCE "it leads to a file that is no C, C++ or CUDA source"

static void add_input(Workspace *workspace, const char *operand, Inputs *inputs) {
    Arena *arena = workspace->arena;
    Input input = {path_join(arena, workspace->cwd, operand), real_path(arena, operand), false};
    struct stat status;
    const char *error = NULL;
    if (!input.real || stat(input.real, &status) != 0)
        error = strerror(errno);
    else if (leaves_its_project(workspace, &input))
        error = link_refusal(arena, &input);
    else if (S_ISDIR(status.st_mode))
        input.is_folder = true;
    else if (may_be_named(input.named) && strcmp(input.named, input.real) != 0 &&
             !may_be_linked(input.real))
        error = NOT_TO_A_SOURCE;
    if (error)
        workspace_note(workspace, &workspace->errors, input.named, error);
    else
        array_push(arena, inputs, input);
}

// An editor's buffer may have no file yet.
static void add_standard_input(Workspace *workspace, Inputs *inputs) {
    Arena *arena = workspace->arena;
    const char *named = path_join(arena, workspace->cwd, workspace->options->stdin_filename);
    const char *folder = real_path(arena, path_folder(arena, named));
    const char *path = folder ? path_join(arena, folder, path_name(named)) : named;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        workspace_note(workspace, &workspace->errors, path,
                       "this is a folder; --stdin-filename takes the name of a file");
    else if (leaves_its_project(workspace, &(Input){named, path, false}))
        workspace_note(workspace, &workspace->errors, named,
                       link_refusal(arena, &(Input){named, path, false}));
    else
        array_push(arena, inputs, ((Input){path, path, false}));
}

Inputs inputs_find(Workspace *workspace) {
    Inputs inputs = {0};
    if (workspace->options->stdin_filename) {
        add_standard_input(workspace, &inputs);
    } else {
        Strings operands = operands_of(workspace);
        array_each (operand, &operands) add_input(workspace, *operand, &inputs);
    }

    array_each (input, &inputs)
        array_push(
            workspace->arena, &workspace->inputs,
            arena_printf(workspace->arena, "%s%s", input->real, input->is_folder ? "/" : ""));
    return inputs;
}

const char *inputs_follow_link(Workspace *workspace, const char *link, const char **real) {
    *real = real_path(workspace->arena, link);
    if (!*real) return strerror(errno);

    if (!is_within_project(workspace, workspace_folder_of(workspace, link), *real))
        return "it leads out of the project";
    return file_exists(*real) && !may_be_linked(*real) ? NOT_TO_A_SOURCE : NULL;
}
