// The files that one file has in sight.
#ifndef CUFIX_PROJECT_SCOPE_H
#define CUFIX_PROJECT_SCOPE_H

#include "project/includes.h"
#include "syntax/excerpt.h"

// How a file comes into sight.
typedef struct {
    File *file;
    const Condition *condition; // what all the ways to it have in common
    uint32_t offset;            // of the first include in the scope's own file that leads to it
    size_t order;               // in which the compiler finishes the files
    bool is_borrowed;
    bool is_doubtful; // it is one of several that an include may mean, or is named like the
                      // toolkit's
} Way;

typedef Array(Way *) Ways;

// A file sees itself and all that it includes. A file that others include borrows, for a name that
// none of those has, what the nearest of its includers see.
typedef struct Scope {
    Arena *arena;
    Project *project;
    File *file;
    Unit *unit; // while it is held
    Text text;  // for scope_excerpt
    Ways ways;  // its own first
    Map by_file;
    bool mentions_cuda, mentions_hip; // some file in sight does

    // What later stages have found for a symbol.
    Map definitions, macro_traits; // lookup.c
    Map declarations;              // declaration.c
    Map leads;                     // filter.c
    Map used;                      // visible.c: the names after `using`
    bool has_outlines;
} Scope;

// The scope and its unit stay until the matching release.
Scope *scope_hold(Project *project, File *file);
void scope_release(Scope *scope);

// Likewise, but without the unit, which costs as much as the file is long.
Scope *scope_hold_bare(Project *project, File *file);
void scope_release_bare(Scope *scope);

// Tokens of the scope's file; none if that has changed.
Tokens scope_excerpt(Arena *arena, Scope *scope, const Excerpt *excerpt);

// A scope that borrows nothing, in the caller's arena. It must be released too.
Scope *scope_hold_own(Arena *arena, Project *project, File *file);

// Likewise, but without a unit, and so with nothing to release.
Scope *scope_of_includes(Arena *arena, Project *project, File *file);

// Whether the file, or one that it includes, mentions CUDA.
bool file_sees_cuda(Project *project, File *file);

// Of a file that is held. One that sees no CUDA has only its first view.
const Views *file_views(Project *project, File *file);

// NULL if the file is not in sight.
const Way *scope_way(const Scope *scope, const File *file);

// The ways to those of the files that are in sight. If any is the scope's own, no borrowed one is.
// `has` tells whether a file is among them, so that a long list need not be walked.
Ways scope_select(const Scope *scope, const Files *files, bool (*has)(const File *, const Symbol *),
                  const Symbol *name);

// Whether this is the scope's file, or one that it includes, directly or not.
bool scope_reaches(const Scope *scope, const File *file);

// Whether such a file includes a header of this last component.
bool scope_includes(const Scope *scope, const char *name);

// The folders that a compiler would need to find the includes of those files.
Strings scope_include_folders(Arena *arena, const Scope *scope);

#endif
