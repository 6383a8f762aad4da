// Chooses the unit of a compile database whose flags a file is parsed with.
#include "build/database.h"

#include "base/file.h"
#include "base/path.h"
#include "build/include_graph.h"
#include "build/toolkit.h"
#include "clang/commands.h"
#include "clang/resource.h"

#include <assert.h>
#include <errno.h>
#include <jansson.h>

struct Database {
    Arena *arena;
    BuildUnits units;
    Map by_source;   // BuildUnits
    Map by_included; // BuildUnits; filled on the first question about a file that is not listed
    bool includes_known;
};

typedef struct {
    const BuildUnit *unit;
    size_t rank;
} Candidate;

static void file_under(Database *database, Map *map, const char *path, const BuildUnit *unit) {
    void **slot = map_slot(database->arena, map, text_of(path));
    if (!*slot) *slot = arena_new(database->arena, BuildUnits, 1);
    array_push(database->arena, (BuildUnits *)*slot, unit);
}

static void add_command_flags(Arena *arena, Flags *flags, const Command *command) {
    Strings words = {command->words.items + 1, command->words.count - 1, 0};
    flags_add(arena, flags, dialect_of(command->words.items[0]), command->folder, words);
}

static void add_unit(Database *database, Command command) {
    Arena *arena = database->arena;
    command.folder = real_path(arena, command.folder);
    command.path = real_path(arena, command.path);
    BuildUnit *unit = arena_new(arena, BuildUnit, 1);
    unit->command = command;
    add_command_flags(arena, &unit->flags, &command);
    unit->language = unit->flags.language ? unit->flags.language : language_of_path(command.path);
    // g++ and clang++ take a .c file for C++.
    if (unit->language == LANGUAGE_C && !unit->flags.language &&
        strstr(path_name(command.words.items[0]), "++"))
        unit->language = LANGUAGE_CXX;
    if (!unit->language) return; // assembly, Fortran, ...
    array_push(arena, &database->units, unit);
    file_under(database, &database->by_source, command.path, unit);
}

// libclang's reader gives its caller no reason, so Jansson looks first.
static const char *syntax_error(Arena *arena, const char *path) {
    FILE *stream = fopen(path, "re");
    if (!stream) return arena_printf(arena, "%s: %s", path, strerror(errno));

    // libclang takes a byte-order mark, and Jansson does not.
    char start[4] = "";
    bool has_mark = fgets(start, sizeof start, stream) && strcmp(start, "\xEF\xBB\xBF") == 0;
    (void)fseek(stream, has_mark ? (long)strlen(start) : 0, SEEK_SET);

    json_error_t error;
    json_t *json = json_loadf(stream, 0, &error);
    (void)fclose(stream);
    json_decref(json);
    if (json) return NULL;
    return arena_printf(arena, "%s: line %d: %s; have the build write it again", path, error.line,
                        error.text);
}

const char *database_open(Arena *arena, const char *build_dir, Database **database) {
    const char *path = path_join(arena, build_dir, "compile_commands.json");
    if (!file_exists(path))
        return arena_printf(arena,
                            "%s: there is no such file; give -p the build folder, after "
                            "`cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON` or `bear -- make`",
                            path);
    const char *error = syntax_error(arena, path);
    if (error) return error;
    Commands commands = {0};
    if (!commands_load(arena, build_dir, &commands))
        return arena_printf(arena,
                            "%s: it is not a list of entries with a directory, a file and a "
                            "command, and no key of another format; have the build write it again",
                            path);
    *database = arena_new(arena, Database, 1);
    (*database)->arena = arena;
    array_each (command, &commands) add_unit(*database, *command);
    if ((*database)->units.count) return NULL;
    if (file_exists(path_join(arena, build_dir, "compile_flags.txt")))
        return arena_printf(arena,
                            "%s: libclang reads the compile_flags.txt beside it instead; "
                            "copy it to a folder of its own",
                            path);
    return arena_printf(arena,
                        "%s: it lists no C, C++ or CUDA source; bear records only what is "
                        "compiled, so run it on a clean build",
                        path);
}

Strings database_include_folders(Arena *arena, const Database *database) {
    Strings folders = {0};
    Map seen = {0};
    array_each (unit, &database->units)
        array_each (folder, &(*unit)->flags.search)
            if (map_add(arena, &seen, text_of(*folder)))
                array_push(arena, &folders, real_path(arena, *folder));
    return folders;
}

static void index_includes(Database *database) {
    Arena memory = {0};
    IncludeGraph graph = {.arena = &memory};
    array_each (unit, &database->units) {
        Arena scratch = {0};
        Strings paths =
            include_graph_walk(&scratch, &graph, (*unit)->command.path, &(*unit)->flags.search);
        array_each (path, &paths) file_under(database, &database->by_included, *path, *unit);
        arena_free(&scratch);
    }
    arena_free(&memory);
    database->includes_known = true;
}

// Higher is better: the file's own language, then the nearer path, then the richer language, then
// nvcc's own command before the one that it ran, then the earlier entry.
static size_t rank_of(const BuildUnit *unit, const char *path) {
    size_t rank = unit->language == language_of_path(path);
    rank = rank << 16 | path_shared_length(unit->command.path, path);
    rank = rank << 2 | (size_t)unit->language;
    return rank << 1 | (dialect_of(unit->command.words.items[0]) == DIALECT_NVCC);
}

static int compare_candidates(const void *a, const void *b) {
    size_t left = ((const Candidate *)a)->rank;
    size_t right = ((const Candidate *)b)->rank;
    return (left < right) - (left > right);
}

static BuildUnits best_first(Arena *arena, const BuildUnits *units, const char *path) {
    Array(Candidate) candidates = {0};
    for (size_t i = 0; units && i < units->count; i++) {
        size_t rank = rank_of(units->items[i], path) * units->count + (units->count - 1 - i);
        array_push(arena, &candidates, (Candidate){units->items[i], rank});
    }
    array_sort(&candidates, compare_candidates);
    BuildUnits sorted = {0};
    array_each (candidate, &candidates) array_push(arena, &sorted, candidate->unit);
    return sorted;
}

BuildUnits database_units_of(Arena *arena, Database *database, const char *path) {
    path = real_path(arena, path);
    return best_first(arena, map_get(&database->by_source, text_of(path)), path);
}

BuildUnits database_units_including(Arena *arena, Database *database, const char *path) {
    if (!database->includes_known) index_includes(database);
    path = real_path(arena, path);
    return best_first(arena, map_get(&database->by_included, text_of(path)), path);
}

// The unit that lends its flags to the file. `language` comes in as what the suffix says, and is
// changed where the unit knows better.
static const BuildUnit *choose_unit(Arena *arena, Database *database, const char *path,
                                    Language *language) {
    BuildUnits units = database_units_of(arena, database, path);
    bool follows_unit = units.count > 0;
    if (!units.count) {
        units = database_units_including(arena, database, path);
        follows_unit = units.count > 0 && *language != LANGUAGE_CUDA;
    }
    if (!units.count) units = best_first(arena, &database->units, real_path(arena, path));
    assert(units.items); // an empty database does not open
    if (follows_unit) *language = units.items[0]->language;
    return units.items[0];
}

static const char *nvcc_of(Arena *arena, const BuildUnit *unit) {
    if (!unit) return NULL;
    const char *program = unit->command.words.items[0];
    if (dialect_of(program) != DIALECT_NVCC || !strchr(program, '/')) return NULL;
    return path_join(arena, unit->command.folder, program);
}

Strings database_flags_with(Arena *arena, Database *database, const char *folder,
                            const Strings *flags, const char *path) {
    Language language = language_of_path(path);
    const BuildUnit *unit = database ? choose_unit(arena, database, path, &language) : NULL;
    Flags all = {0};
    if (unit) add_command_flags(arena, &all, &unit->command);
    all.language = language;
    if (flags) flags_add(arena, &all, DIALECT_NVCC, folder, *flags);
    const char *toolkit = all.toolkit ? all.toolkit : toolkit_find(arena, nvcc_of(arena, unit));
    // A header that nothing includes is read as CUDA, which takes the most.
    return flags_for_clang(arena, &all, all.language ? all.language : LANGUAGE_CUDA, toolkit,
                           resource_dir(arena));
}

Strings database_flags(Arena *arena, Database *database, const char *path) {
    return database_flags_with(arena, database, "/", NULL, path);
}
