// What the project defines, as one file sees it.
#ifndef CUFIX_PROJECT_SCOPE_H
#define CUFIX_PROJECT_SCOPE_H

#include "model/settings.h"
#include "project/project_file.h"

typedef struct Scope Scope;

// What the scopes of one analysis share.
typedef struct {
    Map scopes; // by path
    Map notes;
    Files unread; // files that may define a function whose body was not found
    int depth;    // of macros and helpers being followed
    int hops;     // from the analysed file, to the file whose callers are being looked at
} Family;

// A file sees itself and all that it includes. For a name that none of those has, a file that
// others include also sees what they see.
struct Scope {
    Arena *arena;
    Project *project;
    const Settings *settings;
    File *file;
    Files own; // the file first
    Files borrowed;
    struct Ast *ast; // of the analysed file, while the rules run; else NULL
    bool has_borrowed;
    Traces traces;                         // see scope_traces
    Map members;                           // the paths of `own` and `borrowed`
    Map macros, declarations, definitions; // answers so far
    Map notes;
    Family *family;
};

// The scope lives in the arena, and is good until the project's next round.
Scope *scope_open(Arena *arena, Project *project, const Settings *settings, File *file);

// The scope of another file, for the same analysis.
Scope *scope_of(const Scope *scope, File *file);

// A place for a later stage to keep an answer; it starts as NULL. `question` is the address of
// anything that is unique to the question.
void **scope_note(Scope *scope, const void *question, const void *subject, uint64_t detail);

// Likewise, for an answer that is the same in every scope.
void **family_note(const Scope *scope, const void *question, const void *subject);

// Bounds how deep macros and helpers are followed. Call scope_leave after each true.
bool scope_enter(Scope *scope);
void scope_leave(Scope *scope);

// Fills `borrowed` on first use.
const Files *scope_borrowed(Scope *scope);

// Of all files in sight, borrowed ones too: lends_status, mentions_last_error and loads_driver.
const Traces *scope_traces(Scope *scope);

// Whether a name that is not in CUDA's table may yield a status or launch a kernel here.
bool scope_has_status_names(Scope *scope);

// Whether the file's code mentions CUDA, or it has such names in sight. If not, it holds no site.
bool scope_mentions_cuda(Scope *scope);

// As project_resolve, under the scope's settings.
Files scope_resolve(const Scope *scope, const File *includer, Text name, bool angled);

// Whether this is the scope's file, or one that it includes, directly or not.
bool scope_reaches(const Scope *scope, const char *path);

// Whether the file includes a header of this last component, directly or not.
bool scope_includes(Scope *scope, const char *name);

// The #if arm under which the file gets a unit in sight: NULL if it always does. For one that only
// an includer has, it is the unit's own outermost arm.
const Arm *scope_arm_of(Scope *scope, const Unit *unit);

// Every definition or declaration of the name in sight, in any #if arm. Never NULL.
const Macros *scope_macros(Scope *scope, Text name);
const Declarations *scope_declarations(Scope *scope, Text name);

// The definitions that can be in force for the name at a token. A macro's parameters, and its own
// name in its body, have none.
Macros scope_macros_at(Scope *scope, const Code *code, int token);

// Whether the macro can be in force at a token of the code.
bool macro_reaches(const Macro *macro, const Code *code, const Token *token);

typedef struct {
    const Declaration *declaration;
    Scope *scope; // in which the names of its body are looked up
} Definition;
typedef Array(Definition) Definitions;

// The bodies of the functions of this name: those in sight, else, if one is declared in sight,
// those in the nearest folder that has any. Bodies that can have nothing to do with CUDA are left
// out.
const Definitions *scope_definitions(Scope *scope, Text name);

// As file_includers, under the scope's settings; none for the main file of a program.
Files scope_includers(const Scope *scope, File *file);

// The folders that a compiler would need to find the includes in sight.
Strings scope_include_folders(Scope *scope);

#endif
