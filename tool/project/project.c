// The index's files, the cache of their units, and the resolution of includes.
#include "project/file.h"

#include "base/file.h"
#include "base/path.h"

enum {
    UNIT_BUDGET = 48 * 1024 * 1024, // bytes of units kept from one round to the next
    RECENT_ROUNDS = 8,              // a unit that was used this lately is always kept
    SKIM_LIMIT = 3,                 // past this many searches in a file, its outline costs less
    TIE_LIMIT = 4,                  // more equally near headers than this are other programs'
};

struct Project {
    Arena arena;
    Tokenizer *tokenizer;
    const char *root;
    Files files;
    Map by_path;           // to File
    Map by_name;           // last component to Files
    Map by_included_name;  // last component to the Files that include such a name
    Map listed_folders[2]; // whose own files, and whose whole trees, are in by_included_name
    Files with_unit;
    Array(Unit *) stand_in_units;
    bool has_new_unit;
    File *saved; // whose text is at hand
    uint64_t round;
};

static void add_to_list(Arena *arena, Map *lists, const char *key, File *file) {
    void **slot = map_slot(arena, lists, text_of(key));
    if (!*slot) *slot = arena_new(arena, Files, 1);
    Files *list = *slot;
    if (!list->count || *array_last(list) != file) array_push(arena, list, file);
}

static File *add_file(Project *project, const char *path) {
    File *file = arena_new(&project->arena, File, 1);
    *file =
        (File){.path = arena_copy(&project->arena, path, strlen(path)), .arena = &project->arena};
    *map_slot(&project->arena, &project->by_path, text_of(path)) = file;
    return file;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(File *const *)a)->path, (*(File *const *)b)->path);
}

Project *project_open(const char *root, const Strings *files) {
    Arena arena = {0};
    Project *project = arena_new(&arena, Project, 1);
    project->root = arena_copy(&arena, root, strlen(root));
    project->tokenizer = tokenizer_open(&arena);
    project->arena = arena;
    array_each (path, files)
        if (!is_cufix_header(text_of(*path)))
            array_push(&project->arena, &project->files, add_file(project, *path));
    array_sort(&project->files, compare_paths);
    array_each (file, &project->files)
        add_to_list(&project->arena, &project->by_name, path_name((*file)->path), *file);
    return project;
}

static int compare_last_uses(const void *a, const void *b) {
    uint64_t first = (*(File *const *)a)->last_use;
    uint64_t second = (*(File *const *)b)->last_use;
    return (first < second) - (first > second);
}

// Keeps the units of the last few rounds, and then the shared ones that fit the budget, latest
// first. Any other makes room early, since fresh memory is slow.
static void free_units(Project *project, uint64_t recent_rounds, size_t budget) {
    array_sort(&project->with_unit, compare_last_uses);
    Files all = project->with_unit;
    project->with_unit = array_emptied(all);
    size_t size = 0;
    array_each (each, &all) {
        File *file = *each;
        if (project->round - file->last_use < recent_rounds ||
            (file->is_shared && size + file->unit->arena.size <= budget)) {
            size += file->unit->arena.size;
            array_push(&project->arena, &project->with_unit, file);
        } else {
            unit_free(file->unit);
            file->unit = NULL;
        }
    }
    array_each (unit, &project->stand_in_units) unit_free(*unit);
    project->stand_in_units.count = 0;
}

void project_close(Project *project) {
    free_units(project, 0, 0);
    tokenizer_close(project->tokenizer);
    Arena arena = project->arena;
    arena_free(&arena);
}

// A file outside the list counts too: a generated header that git ignores, or one above the root.
static File *find_file(Project *project, const char *path) {
    void *known = map_get(&project->by_path, text_of(path));
    if (known) return known;
    return file_exists(path) ? add_file(project, path) : NULL;
}

void project_begin_round(Project *project, const Source *saved) {
    if (project->has_new_unit) free_units(project, RECENT_ROUNDS, UNIT_BUDGET);
    project->has_new_unit = false;
    project->round++;
    if (project->saved) project->saved->text = (Text){0};
    project->saved = saved ? find_file(project, saved->path) : NULL;
    if (project->saved) project->saved->text = saved->text;
}

const char *project_root(const Project *project) {
    return project->root;
}

// The index of the first file whose path is not before the prefix.
static size_t first_from(const Files *files, const char *prefix) {
    size_t low = 0;
    size_t high = files->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(files->items[middle]->path, prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Files project_files_in(const Project *project, Arena *arena, const char *folder) {
    const char *stem = folder[1] ? folder : "";
    size_t first = first_from(&project->files, arena_printf(arena, "%s/", stem));
    size_t end = first_from(&project->files, arena_printf(arena, "%s%c", stem, '/' + 1));
    return first < end ? (Files){project->files.items + first, end - first, end - first}
                       : (Files){0};
}

static Text read_text(Arena *arena, const File *file) {
    if (file->text.bytes) return file->text;
    Text text = {"", 0};
    (void)file_read(arena, file->path, &text); // the run reports it when the file's own turn comes
    return text;
}

static void fill_include_names(File *file, Text text) {
    if (!file->has_include_names) file->include_names = outline_includes(file->arena, text);
    file->has_include_names = true;
}

static void fill_traces(File *file, Text text) {
    fill_include_names(file, text);
    if (!file->has_traces) file->traces = outline_traces(text);
    file->has_traces = true;
}

static void fill_outline(File *file, Text text) {
    fill_include_names(file, text);
    if (!file->outline.bits) file->outline = outline_make(file->arena, text);
}

static void fill_from_disk(File *file, void (*fill)(File *, Text)) {
    Arena scratch = {0};
    fill(file, read_text(&scratch, file));
    arena_free(&scratch);
}

bool file_may_spell(File *file, Text name) {
    if (file->outline.bits || file->skims == SKIM_LIMIT) return true;
    file->skims++;
    Arena scratch = {0};
    Text text = read_text(&scratch, file);
    fill_include_names(file, text);
    bool spells = outline_spells(text, name);
    if (spells) fill_outline(file, text);
    arena_free(&scratch);
    return spells;
}

const Traces *file_traces(File *file) {
    if (!file->has_traces) fill_from_disk(file, fill_traces);
    return &file->traces;
}

const Outline *file_outline(File *file) {
    if (!file->outline.bits) fill_from_disk(file, fill_outline);
    return &file->outline;
}

const Unit *file_unit(Project *project, File *file) {
    file->last_use = project->round;
    file->is_shared |= file != project->saved;
    if (file->unit) return file->unit;
    project->has_new_unit = true;
    if (file->is_stand_in) {
        file->unit = unit_read(project->tokenizer, file->path, file->text);
        array_push(&project->arena, &project->stand_in_units, file->unit);
        return file->unit;
    }
    Arena scratch = {0};
    file->unit = unit_read(project->tokenizer, file->path, read_text(&scratch, file));
    arena_free(&scratch);
    file->is_shared |= source_is_header(file->path);
    array_push(&project->arena, &project->with_unit, file);
    return file->unit;
}

File *project_file_for(Project *project, Arena *arena, const Source *source) {
    File *file = find_file(project, source->path);
    Arena scratch = {0};
    bool is_on_disk = file && text_equal(source->text, file->unit ? file->unit->source.text
                                                                  : read_text(&scratch, file));
    arena_free(&scratch);
    if (!is_on_disk) {
        file = arena_new(arena, File, 1);
        *file =
            (File){.path = source->path, .arena = arena, .text = source->text, .is_stand_in = true};
    }
    fill_traces(file, source->text);
    return file;
}

bool is_cufix_header(Text path) {
    return text_among(path_name_in(path), "cufix.h cufix.hpp");
}

bool is_toolkit_header(const char *path) {
    return text_among(
        text_of(path_name(path)),
        "cuda.h cuda_runtime.h cuda_runtime_api.h driver_types.h cublas.h cublas_v2.h "
        "cublas_api.h cublasLt.h cudnn.h cufft.h curand.h cusparse.h cusolverDn.h "
        "cusolverSp.h nccl.h nvrtc.h");
}

// A project's file of such a name is not what the angle brackets mean.
static bool is_system_header(IncludeName name) {
    return name.angled && !strchr(name.name, '/') &&
           (is_toolkit_header(name.name) ||
            text_among(text_of(name.name), "assert.h errno.h float.h getopt.h inttypes.h limits.h "
                                           "malloc.h math.h memory.h stddef.h stdint.h stdio.h "
                                           "stdlib.h string.h time.h unistd.h"));
}

static Files nearest_by_ending(const Project *project, Arena *arena, const char *includer,
                               const char *name) {
    Files nearest = {0};
    const Files *candidates = map_get(&project->by_name, text_of(path_name(name)));
    if (!candidates) return nearest;
    const char *ending = path_join(arena, "/", name); // without any leading "../"
    size_t best = 0;
    array_each (file, candidates) {
        if (!text_ends_with(text_of((*file)->path), ending) || !strcmp((*file)->path, includer))
            continue;
        size_t shared = path_shared_length((*file)->path, includer);
        if (shared > best) nearest.count = 0;
        if (shared < best) continue;
        best = shared;
        array_push(arena, &nearest, *file);
    }
    if (nearest.count > TIE_LIMIT) nearest.count = 0;
    return nearest;
}

Files project_resolve(Project *project, Arena *arena, const char *includer, IncludeName name,
                      const Strings *include_dirs) {
    Files found = {0};
    if (is_cufix_header(text_of(name.name))) return found;
    File *file =
        name.angled ? NULL
                    : find_file(project, path_join(arena, path_folder(arena, includer), name.name));
    for (size_t i = 0; !file && i < include_dirs->count; i++)
        file = find_file(project, path_join(arena, include_dirs->items[i], name.name));
    if (file)
        array_push(arena, &found, file);
    else if (!is_system_header(name))
        found = nearest_by_ending(project, arena, includer, name.name);
    return found;
}

Files file_included(Project *project, File *file, const Strings *include_dirs) {
    uint64_t under = 1;
    array_each (folder, include_dirs) under = (under * 31) + text_hash(text_of(*folder));
    if (file->included_under == under) return file->included;
    file->included_under = under;
    file->included.count = 0;
    if (!file->has_include_names) fill_from_disk(file, fill_include_names);
    Arena scratch = {0};
    array_each (name, &file->include_names) {
        Files found = project_resolve(project, &scratch, file->path, *name, include_dirs);
        array_each (each, &found) array_push(file->arena, &file->included, *each);
    }
    arena_free(&scratch);
    return file->included;
}

static bool is_directly_in(const char *folder, const char *path) {
    return path_within(folder, path) && !strchr(path + strlen(folder) + 1, '/');
}

static void list_includes(Project *project, Arena *arena, const char *folder,
                          bool with_subfolders) {
    void **done =
        map_slot(&project->arena, &project->listed_folders[with_subfolders], text_of(folder));
    if (*done) return;
    *done = project;
    Files files = project_files_in(project, arena, folder);
    array_each (each, &files) {
        File *file = *each;
        if (file->is_listed || !(with_subfolders || is_directly_in(folder, file->path))) continue;
        file->is_listed = true;
        if (!file->has_include_names) fill_from_disk(file, fill_include_names);
        array_each (name, &file->include_names)
            if (map_get(&project->by_name, text_of(path_name(name->name))))
                add_to_list(&project->arena, &project->by_included_name, path_name(name->name),
                            file);
    }
}

static bool includes(Project *project, File *includer, const File *file,
                     const Strings *include_dirs) {
    Files included = file_included(project, includer, include_dirs);
    array_each (each, &included)
        if (strcmp((*each)->path, file->path) == 0) return strcmp(includer->path, file->path) != 0;
    return false;
}

Files file_includers(Project *project, Arena *arena, const File *file,
                     const Strings *include_dirs) {
    const char *folder =
        source_is_header(file->path) ? project->root : path_folder(arena, file->path);
    list_includes(project, arena, folder, true);
    for (const char *above = folder; above[1] && strcmp(above, project->root) != 0;) {
        above = path_folder(arena, above);
        list_includes(project, arena, above, false);
    }
    Files includers = {0};
    const Files *candidates = map_get(&project->by_included_name, text_of(path_name(file->path)));
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        File *candidate = candidates->items[i];
        bool is_near = path_within(folder, candidate->path) ||
                       candidate->path + path_shared_length(candidate->path, file->path) ==
                           path_name(candidate->path);
        if (is_near && includes(project, candidate, file, include_dirs))
            array_push(arena, &includers, candidate);
    }
    array_sort(&includers, compare_paths);
    return includers;
}
