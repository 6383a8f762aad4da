// What the folders on disk say about a file: its project, its settings and its copy of the header.
#ifndef CUFIX_INPUT_WORKSPACE_H
#define CUFIX_INPUT_WORKSPACE_H

#include "base/map.h"
#include "input/config.h"
#include "input/listing.h"
#include "input/options.h"

typedef struct Folder Folder;
struct Folder {
    const char *path;   // absolute
    Folder *parent;     // NULL for "/"
    Folder *git_top;    // the nearest top of a work tree at or above, or NULL
    Folder *configured; // the nearest folder with settings at or above, or NULL

    bool is_linked; // it is a link, or lies behind one

    // Filled on demand.
    const Config *config;
    bool config_is_broken;
    const Listing *contents;
    const Listing *listing; // of a root
    Map included;           // of a root: the files without a source's suffix that are included
    enum { HEADER_UNKNOWN, HEADER_ABSENT, HEADER_PRESENT } header;
};

typedef struct {
    Arena *arena;
    const Options *options;
    const char *cwd;
    bool absolute_names;      // the user gave an absolute path
    const Config *named;      // --config, or NULL
    const char *named_folder; // where that file stands
    Folder *loose_root;       // of the files that have neither settings nor git
    Strings inputs;           // the real paths that were named; a folder's ends in a slash
    Strings flag_folders;     // of headers, from `-- FLAGS`
    Map folders;
    Strings errors, warnings; // whole messages, for the run to print
} Workspace;

// False, with an error in the workspace, if nothing can be done.
bool workspace_open(Workspace *workspace, Arena *arena, const Options *options);

// Paths given to what follows are absolute. Of a path with links, only `is_linked` means anything.

Folder *workspace_folder(Workspace *workspace, const char *path);
Folder *workspace_folder_of(Workspace *workspace, const char *file);

// The folder of the settings, else the git top level, else the loose root, which may be unset.
Folder *workspace_root(const Workspace *workspace, const Folder *folder);

// The settings for the files of a folder. NULL if they are broken, which is reported once.
const Config *workspace_config(Workspace *workspace, const Folder *folder);

// Whether --exclude, the file's own settings or those of a project around it exclude the file.
bool workspace_excludes(Workspace *workspace, const char *file);

// What the folder holds when it is named.
const Listing *workspace_contents(Workspace *workspace, Folder *folder);

// The files that are read for a project's macros and callers: the root's contents, the inputs that
// git ignores with the folders that they are ignored in, and the other files that any of them
// include.
const Listing *workspace_listing(Workspace *workspace, Folder *root);

// The path as the user would write it.
const char *workspace_show(Arena *arena, const Workspace *workspace, const char *path);

// Adds "PATH: what" to the errors or the warnings.
void workspace_note(Workspace *workspace, Strings *list, const char *path, const char *what);

#endif
