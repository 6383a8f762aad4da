// The files of a project, and what is kept of each once it has been read.
#ifndef CUFIX_PROJECT_PROJECT_H
#define CUFIX_PROJECT_PROJECT_H

#include "base/cache.h"
#include "model/settings.h"
#include "syntax/macro.h"
#include "syntax/unit.h"

typedef struct {
    const char *name;
    bool angled;
    bool is_after_code;
    uint32_t offset;
    const Condition *condition;
} Include;

typedef struct File {
    const char *path;     // absolute
    Text text;            // if set, it stands in for what the disk holds
    bool is_like_toolkit; // it is named as a header of the toolkit is
    bool is_listed;       // it is one of the project's `files`

    // Filled by project_read.
    bool is_read;
    bool is_plain; // for all its fault, its bytes show no include and nothing of CUDA
    bool has_main, mentions_cuda, mentions_hip;
    bool needs_hip, needs_cuda; // it names that runtime's header or functions, under no #if
    bool has_code;              // it is more than declarations
    const char *fault;          // why the file counts as empty, or NULL
    uint64_t hash;
    Array(Include) includes;
    Macros macros;
    Map macros_by_name; // from a symbol to Macros

    // Each is kept for a while after its last use, and is valid while its entry has an arena.
    Unit *unit;
    struct Scope *scope;
    Cached unit_entry, scope_entry;

    // What later stages keep of it.
    bool has_mentions;           // users.c
    bool knows_sight, sees_cuda; // scope.c
    bool is_indexed;             // words.c
    bool is_named_unread;        // link.c
    Files *included;             // includes.c: for each include
    Files *includers;            // scope.c: the nearest
    Map defaults;                // default_build.c
    struct Regions *regions;     // region.c
    struct Outline *outline;     // declaration.c
} File;

typedef struct {
    Arena arena; // lasts as long as the project
    const char *root;
    Settings settings;    // only those that say how code is read: include_dirs, readers and macros
    bool without_filters; // for tests: no search of bytes or tokens skips any work
    SymbolTable symbols;
    Files files; // sorted by path
    Map by_path;

    Cache units, scopes;

    struct Words *words;            // words.c
    struct InnerCalls *inner_calls; // inner_calls.c
    Map precedents;                 // precedent.c
    Map by_ending;                  // includes.c
    struct Unlisted *unlisted;      // unlisted.c
    Files unread_bodies;            // link.c: those with a fault that may hold a function's body
    Symbols header_words;           // include.c
    LaunchForm launch_form;         // launch_form.c
    struct Flow *flow;              // function.c
    struct Habits *habits;          // habit.c
} Project;

#define FILE_CHANGED "it changed while cufix ran; run cufix again"

// `paths` are those of all sources below `root`, excluded ones too. All are absolute. Opening reads
// no file, and copies what it keeps.
Project *project_open(const char *root, const Strings *paths, const Settings *settings);
void project_close(Project *project);

// Whether the project reads code as these settings ask.
bool project_suits(const Project *project, const char *root, const Settings *settings);

// NULL if the project has no such file.
File *project_find(const Project *project, const char *path);

// Likewise, but a file that the listing lacks is added.
File *project_file(Project *project, const char *path);

// A file that nothing includes, with another's path and its own text, which is borrowed.
File *project_stand_in(Project *project, const char *path, Text text);

// Whether a file that has been read is written for HIP's runtime, and not for CUDA's.
static inline bool file_is_for_hip(const File *file) {
    return source_is_hip(file->path) || (file->needs_hip && !file->needs_cuda);
}

// Fills in the file's includes and macros, once.
void project_read(Project *project, File *file);

// The bytes that project_read saw. If they cannot be had again, the file has a fault and none.
Text project_text(Arena *arena, Project *project, File *file);

// The file's tokens, which stay until the matching release. A file with a fault has none.
Unit *project_hold(Project *project, File *file);
void project_release(Project *project, File *file);

// The line, from 1, of an offset in a file that need not be held.
uint32_t project_line_of(Project *project, File *file, uint32_t offset);

#endif
