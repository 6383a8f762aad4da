// Listing sources, without a system call for each file.
#include "input/listing.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "input/git.h"
#include "model/source.h"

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

static void add_fault(Arena *arena, Listing *listing, const char *path, const char *cause) {
    array_push(arena, &listing->faults, (ListingFault){path, cause});
}

static void add_if_link(Arena *arena, const char *path, Listing *listing) {
    char target[PATH_MAX];
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target))
        array_push(arena, &listing->links, (Link){path, arena_printf(arena, "%s", target)});
}

static void ask_git(Arena *arena, const char *folder, Listing *listing);

static void add_repository(Arena *arena, char *path, Listing *listing) {
    if (text_ends_with(text_of(path), "/")) path[strlen(path) - 1] = '\0';
    if (!listing_is_git_top(arena, path)) return; // a submodule that is not checked out
    array_push(arena, &listing->repositories, path);
    ask_git(arena, path, listing);
}

// A record is "? PATH" for an untracked file, "? PATH/" for an untracked repository, and otherwise
// "TAG MODE HASH STAGE\tPATH", where the tag S is outside a sparse checkout.
static const char *record_path(const char *record) {
    return record[0] == '?' ? record + 2 : record + strcspn(record, "\t") + 1;
}

// Asking after every tracked file would double git's time. A deleted one misleads when it was moved
// and an include could resolve to either place; git lists the new, untracked place first.
static void add_source(Arena *arena, const char *path, bool is_tracked, Map *untracked_names,
                       Listing *listing) {
    Text name = text_of(path_name(path));
    if (!is_tracked)
        *map_slot(arena, untracked_names, name) = listing;
    else if (map_get(untracked_names, name) && !file_exists(path))
        return;
    array_push(arena, &listing->files, path);
}

// Returns the number of git's records. Without `only`, they are of the whole folder.
static size_t ask_git_about(Arena *arena, const char *folder, const Strings *only,
                            Listing *listing) {
    const char *const start[] = {
        "ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard", "--"};
    Strings words = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++) array_push(arena, &words, start[i]);
    array_each (path, only)
        array_push(arena, &words,
                   arena_printf(arena, ":(literal)%s", path_relative(arena, folder, *path)));
    array_push(arena, &words, NULL);
    GitAnswer answer = git_run(arena, folder, false, words.items);
    if (answer.error) add_fault(arena, listing, folder, answer.error);
    Strings records = git_records(arena, answer.output);
    Map untracked_names = {0};
    const char *previous = ""; // during a merge a path has several records
    array_each (record, &records) {
        const char *name = record_path(*record);
        if (**record == 'S' || strcmp(name, previous) == 0) continue;
        previous = name;
        if (**record == '?' || strncmp(*record, "H 120000 ", 9) == 0)
            add_if_link(arena, below(arena, folder, name), listing);
        if (text_ends_with(text_of(name), "/") || strncmp(*record, "H 160000 ", 9) == 0)
            add_repository(arena, below(arena, folder, name), listing);
        else if (source_kind(name) != SOURCE_OTHER)
            add_source(arena, below(arena, folder, name), **record != '?', &untracked_names,
                       listing);
    }
    return records.count;
}

static void ask_git(Arena *arena, const char *folder, Listing *listing) {
    ask_git_about(arena, folder, &(Strings){0}, listing);
}

static bool is_folder(Arena *arena, const char *folder, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    struct stat status;
    return lstat(below(arena, folder, entry->d_name), &status) == 0 && S_ISDIR(status.st_mode);
}

// Hidden folders hold tools' caches and environments, which in a repository git would ignore.
static void walk(Arena *arena, const char *folder, Listing *listing) {
    DIR *stream = opendir(folder);
    if (!stream) {
        add_fault(arena, listing, folder, strerror(errno));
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
        } else if (source_kind(name) != SOURCE_OTHER) {
            array_push(arena, &files, below(arena, folder, name));
        }
    }
    closedir(stream);
    if (has_git && listing_is_git_top(arena, folder)) {
        ask_git(arena, folder, listing);
        return;
    }
    array_each (file, &files) array_push(arena, &listing->files, *file);
    array_each (link, &links.links) array_push(arena, &listing->links, *link);
    array_each (inner, &folders) walk(arena, *inner, listing);
}

// With the slash, a pattern for all that the folder holds counts too.
static bool is_ignored(Arena *arena, const char *top, const char *inner) {
    const char *path = arena_printf(arena, "./%s/", path_relative(arena, top, inner));
    return strcmp(top, inner) != 0 &&
           !git_ask(arena, top, "check-ignore", "--quiet", "--", path).error;
}

Listing listing_make(Arena *arena, const char *top, const char *folder) {
    Listing listing = {0};
    Strings only = {0};
    if (top && strcmp(top, folder) != 0) array_push(arena, &only, folder);
    if (!top || (!ask_git_about(arena, top, &only, &listing) && !listing.faults.count &&
                 is_ignored(arena, top, folder)))
        walk(arena, folder, &listing);
    return listing;
}
