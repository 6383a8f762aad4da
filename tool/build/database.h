// A build's compile_commands.json: which units it compiles, and how. Nothing here runs a command.
#ifndef CUFIX_BUILD_DATABASE_H
#define CUFIX_BUILD_DATABASE_H

#include "build/flags.h"
#include "model/command.h"

typedef struct Database Database;

// Reads BUILD_DIR/compile_commands.json; `build_dir` is absolute. Returns NULL, or a whole message
// that says what is wrong and what to do. The database lives in the arena and goes on using it.
const char *database_open(Arena *arena, const char *build_dir, Database **database);

// Clang's complete arguments for the file at an absolute path: those of its own unit, else of a
// unit that includes it, else of the nearest one. The array belongs to `arena`.
Strings database_flags(Arena *arena, Database *database, const char *path);

// The same from `-- FLAGS`, which are nvcc's, gcc's or clang's. Relative paths among them start at
// the absolute `folder`. With a database (else NULL) they follow the unit's own flags.
Strings database_flags_with(Arena *arena, Database *database, const char *folder,
                            const Strings *flags, const char *path);

// The folders in which any unit looks for headers, each once.
Strings database_include_folders(Arena *arena, const Database *database);

// A unit that the database lists. The paths of its command have their symbolic links resolved.
typedef struct {
    Command command;
    Flags flags;
    Language language;
} BuildUnit;

typedef Array(const BuildUnit *) BuildUnits;

// The units that compile the file: several if it is listed more than once.
BuildUnits database_units_of(Arena *arena, Database *database, const char *path);

// The units whose include lines lead to the file in any #if arm, the nearest first.
BuildUnits database_units_including(Arena *arena, Database *database, const char *path);

#endif
