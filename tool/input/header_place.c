// Finds the widest folder that is sure to move with the file, and the nearest copy within it.
#include "input/header_place.h"

#include "base/file.h"
#include "base/path.h"

static const char *copy_in(Workspace *workspace, const Folder *folder) {
    return path_join(workspace->arena, folder->path, "cufix.h");
}

static bool has_copy(Workspace *workspace, Folder *folder) {
    if (folder->header == HEADER_UNKNOWN)
        folder->header = file_exists(copy_in(workspace, folder)) ? HEADER_PRESENT : HEADER_ABSENT;
    return folder->header == HEADER_PRESENT;
}

static bool is_include_folder(const Folder *folder) {
    return strcmp(path_name(folder->path), "include") == 0;
}

// python/package/csrc -> ../../csrc
static bool is_link_target(const Listing *listing, const Folder *folder) {
    array_each (link, &listing->links)
        if (strcmp(link->target, folder->path) == 0) return true;
    return false;
}

static Folder *folder_of_copy(Workspace *workspace, const Folder *root, Folder *folder) {
    for (; folder != root && folder->parent; folder = folder->parent) {
        if (has_copy(workspace, folder) || is_include_folder(folder) ||
            is_link_target(root->listing, folder))
            break;

        // A build installs `include/` or `include/NAME/`, and the second is safe for both.
        Folder *parent = folder->parent;
        if (parent != root && is_include_folder(parent) && !has_copy(workspace, parent)) break;
    }
    return folder;
}

HeaderPlace header_place_of(Workspace *workspace, Folder *root, const char *file) {
    Arena *arena = workspace->arena;
    const Listing *listing = workspace_listing(workspace, root);
    Folder *own = workspace_folder_of(workspace, file);
    Folder *folder = folder_of_copy(workspace, root, own);
    HeaderPlace place = {.path = copy_in(workspace, folder)};

    // A compiler looks for an include beside the name that it was given, not beside the real file.
    bool serves_links = true;
    array_each (link, &listing->links) {
        if (strcmp(link->target, file) != 0) continue;
        const char *beside = path_folder(arena, link->path);
        const char *spelling = path_relative(arena, own->path, place.path);
        serves_links &= strcmp(path_join(arena, beside, spelling), place.path) == 0;
        array_push(arena, &place.twins, path_join(arena, beside, "cufix.h"));
    }
    return serves_links ? (HeaderPlace){.path = place.path}
                        : (HeaderPlace){copy_in(workspace, own), place.twins};
}
