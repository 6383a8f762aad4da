// The files of the index: what each holds, what it includes and what includes it.
#ifndef CUFIX_PROJECT_PROJECT_FILE_H
#define CUFIX_PROJECT_PROJECT_FILE_H

#include "api/library.h"
#include "project/include_names.h"
#include "project/outline.h"
#include "project/project.h"
#include "syntax/unit.h"

typedef struct File File;
typedef Array(File *) Files;

// Each part is filled on first use. A file that cannot be read counts as empty.
struct File {
    const char *path;
    Arena *arena;      // holds the parts, but for the unit
    Text text;         // while it is at hand; else the file is read from the disk
    const char *fault; // why it could not be read, or NULL
    size_t size;       // when it was last read
    bool is_stand_in;
    uint8_t skims; // searches for one name, made in place of an outline
    bool has_include_names;
    bool is_listed; // among the includers of what it includes
    IncludeNames include_names;
    bool has_traces;
    Traces traces;
    Outline outline; // has no slots until it is made
    Unit *unit;
    bool is_shared;    // a header, or a file whose unit the analysis of another has needed
    uint64_t last_use; // the round in which the unit was last asked for
    Files included;    // under the include folders with this hash:
    uint64_t included_under;
};

const char *project_root(const Project *project);

// The project's files at or below a folder, sorted by path.
Files project_files_in(Project *project, Arena *arena, const char *folder);

// Starts the analysis of a file. Units from earlier rounds may be freed, which keeps memory flat.
// `saved`, unless NULL, has just been read from the disk, and serves in its place for the round.
void project_begin_round(Project *project, const Source *saved);

// The file with this text. If the disk holds another, it is a stand-in that lives in the arena,
// and whose unit lives until the next round.
File *project_file_for(Project *project, Arena *arena, const Source *source);

// A hint that the round may ask for the file's unit. It changes no answer.
void project_expect(Project *project, File *file);

// Whether the name stands anywhere in the file.
bool file_spells(File *file, Text name);

// False if the name is nowhere in the file. Asked first, it spares most files their outline.
bool file_may_spell(File *file, Text name);

const IncludeNames *file_include_names(File *file);
const Traces *file_traces(File *file);
const Outline *file_outline(File *file);
const Unit *file_unit(Project *project, File *file);

// Why the file counts as empty, as far as this round has looked at it; else NULL.
const char *file_fault(const Project *project, const File *file);

// The project's files that an include can mean: the one beside the includer, else one in an
// include folder, else those with the nearest path that ends the same way. Never cufix's header.
Files project_resolve(Project *project, Arena *arena, const char *includer, IncludeName name,
                      const Strings *include_dirs);

// What the file includes directly. The list lasts until it is asked for under other folders.
Files file_included(Project *project, File *file, const Strings *include_dirs);

// The other files that include this one directly, sorted by path. To spare reading the whole tree
// for one .cu file, only a header's are looked for everywhere; any other file's are looked for at
// and below its folder, and directly in the folders above.
Files file_includers(Project *project, Arena *arena, const File *file, const Strings *include_dirs);

#endif
