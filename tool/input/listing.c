// Listing sources, without a system call for each file.
#include "input/listing.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "input/git.h"
#include "model/source.h"
#include "project/unlisted.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

static char *below(Arena *arena, const char *folder, const char *name) {
    size_t length = folder[1] ? strlen(folder) : 0;
    char *path = arena_alloc(arena, length + strlen(name) + 2);
    stpcpy(stpcpy(mempcpy(path, folder, length), "/"), name);
    return path;
}

// .git is a folder, or in a submodule or a linked work tree a file.
bool listing_is_git_top(Arena *arena, const char *folder) {
    return file_exists(below(arena, folder, ".git/HEAD")) ||
           file_exists(below(arena, folder, ".git"));
}

static void add_file(Arena *arena, const char *path, Listing *listing) {
    if (source_kind(path) != SOURCE_OTHER)
        array_push(arena, &listing->files, path);
    else if (!is_never_included(path))
        array_push(arena, &listing->others, path);
}

static void add_if_link(Arena *arena, const char *path, Listing *listing) {
    char target[PATH_MAX];
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target))
        array_push(arena, &listing->links, (Link){path, arena_printf(arena, "%s", target)});
}

static void ask_git(Arena *arena, const char *top, const char *inner, Listing *listing);
static void walk(Arena *arena, const char *folder, bool may_ask_git, Listing *listing);

// A submodule that is not checked out is empty, unless its files were put there by other means.
static void add_repository(Arena *arena, char *path, Listing *listing) {
    if (text_ends_with(text_of(path), "/")) path[strlen(path) - 1] = '\0';
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) return;

    size_t files_before = listing->files.count;
    walk(arena, path, true, listing);
    if (listing->files.count > files_before || listing_is_git_top(arena, path))
        array_push(arena, &listing->repositories, path);
}

// Asking after every tracked file would double git's time. A deleted one misleads when it was moved
// and an include could resolve to either place; git lists the new, untracked place first.
static void add_known_file(Arena *arena, const char *path, bool is_tracked, Map *untracked_names,
                           Listing *listing) {
    Text name = text_of(path_name(path));
    if (!is_tracked)
        map_add(arena, untracked_names, name);
    else if (map_get(untracked_names, name) && !file_exists(path))
        return;
    add_file(arena, path, listing);
}

// git names an untracked repository with a slash at its end.
static void add_records(Arena *arena, const char *top, const Strings *records, Listing *listing) {
    Map untracked_names = {0};
    const char *previous = ""; // during a merge a path has several records
    array_each (record, records) {
        GitEntry entry = git_entry(*record);
        if (strcmp(entry.path, previous) == 0) continue;
        previous = entry.path;

        char *path = below(arena, top, entry.path);
        if (entry.tag == '?' || text_is(entry.mode, "120000")) add_if_link(arena, path, listing);
        if (text_ends_with(text_of(path), "/") || text_is(entry.mode, "160000"))
            add_repository(arena, path, listing);
        else
            add_known_file(arena, path, entry.tag != '?', &untracked_names, listing);
    }
}

// Whether the folder is ignored, or lies in the place of a submodule, which check-ignore refuses.
// With the slash, a pattern for all that the folder holds counts too.
static bool is_overlooked(Arena *arena, const char *top, const char *inner,
                          const Strings *records) {
    if (records->count)
        return strcmp(below(arena, top, git_entry(records->items[0]).path), inner) == 0;

    const char *path = arena_printf(arena, "./%s/", path_relative(arena, top, inner));
    return strcmp(top, inner) != 0 &&
           !git_ask(arena, top, "check-ignore", "--quiet", "--", path).answered_no;
}

static void ask_git(Arena *arena, const char *top, const char *inner, Listing *listing) {
    const char *only = strcmp(top, inner) == 0
                           ? NULL
                           : arena_printf(arena, ":(literal)%s", path_relative(arena, top, inner));
    GitAnswer answer = git_ask(arena, top, "ls-files", "-z", "-t", "--stage", "--cached",
                               "--others", "--exclude-standard", "--", only);
    Strings records = git_records(arena, answer.output);
    if (answer.error)
        array_push(arena, &listing->faults, (ListingFault){inner, answer.error, true});

    if (answer.error || is_overlooked(arena, top, inner, &records))
        walk(arena, inner, false, listing);
    else
        add_records(arena, top, &records, listing);
}

static bool is_folder(Arena *arena, const char *folder, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    struct stat status;
    return lstat(below(arena, folder, entry->d_name), &status) == 0 && S_ISDIR(status.st_mode);
}

// Hidden folders hold tools' caches and environments, which in a repository git would ignore.
static void walk(Arena *arena, const char *folder, bool may_ask_git, Listing *listing) {
    DIR *stream = opendir(folder);
    if (!stream) {
        array_push(arena, &listing->faults, (ListingFault){folder, strerror(errno), false});
        return;
    }
    Strings files = {0};
    Strings folders = {0};
    Listing links = {0};
    bool has_git = false;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        const char *name = entry->d_name;
        has_git = has_git || strcmp(name, ".git") == 0;
        if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN)
            add_if_link(arena, below(arena, folder, name), &links);
        if (is_folder(arena, folder, entry)) {
            if (name[0] != '.') array_push(arena, &folders, below(arena, folder, name));
        } else {
            array_push(arena, &files, below(arena, folder, name));
        }
    }
    closedir(stream);
    if (has_git && may_ask_git && listing_is_git_top(arena, folder)) {
        ask_git(arena, folder, folder, listing);
        return;
    }
    array_each (file, &files) add_file(arena, *file, listing);
    array_each (link, &links.links) array_push(arena, &listing->links, *link);
    array_each (inner, &folders) walk(arena, *inner, true, listing);
}

Listing listing_make(Arena *arena, const char *top, const char *folder) {
    Listing listing = {0};
    if (top)
        ask_git(arena, top, folder, &listing);
    else
        walk(arena, folder, true, &listing);
    return listing;
}
