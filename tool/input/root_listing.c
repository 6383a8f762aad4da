// workspace_listing: the files of a project, beyond what its root yields when it is named.
#include "base/file.h"
#include "base/path.h"
#include "input/included.h"
#include "input/workspace.h"
#include "model/source.h"

static Strings copy_of(Arena *arena, const Strings *strings) {
    Strings copy = {0};
    array_each (each, strings) array_push(arena, &copy, *each);
    return copy;
}

// The length of the deepest folder of the input, with its slash, that holds a listed file. SIZE_MAX
// if the input is that file.
static size_t listed_length(const Listing *listing, const char *input) {
    size_t longest = 0;
    array_each (file, &listing->files) {
        size_t shared = path_shared_length(*file, input);
        if (shared > longest) longest = shared;
        if (strcmp(*file + shared, input + shared) == 0) return SIZE_MAX;
    }
    return longest;
}

// A project may lie in a folder that a repository around it ignores. It is taken to be the
// outermost such folder of the input, but as outside git no more than the working folder.
static void add_ignored(Workspace *workspace, const Folder *root, const char *input,
                        Listing *listing) {
    Arena *arena = workspace->arena;
    size_t start = listed_length(listing, input);
    if (start == SIZE_MAX) return;
    if (start <= strlen(root->path)) start = strlen(root->path) + (root->path[1] != '\0');
    if (path_within(workspace->cwd, input) && start < strlen(workspace->cwd))
        start = strlen(workspace->cwd);

    for (const char *end = input + start; (end = strchr(end, '/')); end++) {
        Folder *folder =
            workspace_folder(workspace, arena_copy(arena, input, (size_t)(end - input)));
        const Listing *contents = workspace_contents(workspace, folder);
        if (!contents->files.count) continue;

        array_each (file, &contents->files) array_push(arena, &listing->files, *file);
        array_each (file, &contents->others) array_push(arena, &listing->others, *file);
        break;
    }

    bool is_source = source_kind(input) != SOURCE_OTHER && file_exists(input);
    if (is_source && listed_length(listing, input) != SIZE_MAX)
        array_push(arena, &listing->files, input);
}

// A hook may name thousands of files, which are nearly always listed.
static void add_inputs(Workspace *workspace, const Folder *root, Listing *listing) {
    Arena scratch = {0};
    Map listed = {0};
    size_t known = 0;
    array_each (input, &workspace->inputs) {
        if (!path_within(root->path, *input)) continue;
        for (; known < listing->files.count; known++)
            map_add(&scratch, &listed, text_of(listing->files.items[known]));
        if (!map_get(&listed, text_of(*input))) add_ignored(workspace, root, *input, listing);
    }
    arena_free(&scratch);
}

// Finding what is included means reading every source, which doubles the time for a few named ones.
static bool may_check_others(const Workspace *workspace) {
    array_each (input, &workspace->inputs)
        if (source_kind(*input) == SOURCE_OTHER) return true;
    return false;
}

static bool is_usually_included(const char *path) {
    return text_among(text_of(path_suffix(path)), ".inc .def .hu .txx .icc .cuinl");
}

static void add_others(Workspace *workspace, Folder *root, Listing *listing) {
    Arena *arena = workspace->arena;
    if (may_check_others(workspace)) {
        Strings included = included_among(arena, &listing->files, &listing->others);
        array_each (file, &included) map_add(arena, &root->included, text_of(*file));
    }

    array_each (file, &listing->others)
        if (is_usually_included(*file) || map_get(&root->included, text_of(*file)))
            array_push(arena, &listing->files, *file);
}

const Listing *workspace_listing(Workspace *workspace, Folder *root) {
    if (root->listing) return root->listing;

    Arena *arena = workspace->arena;
    Listing listing = *workspace_contents(workspace, root);
    listing.files = copy_of(arena, &listing.files);
    listing.others = copy_of(arena, &listing.others);
    add_inputs(workspace, root, &listing);
    add_others(workspace, root, &listing);
    return root->listing = arena_keep(arena, listing);
}
