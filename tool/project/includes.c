// Resolves includes without the build's flags.
#include "project/includes.h"

#include "base/bytes.h"
#include "base/path.h"
#include "project/endings.h"
#include "project/unlisted.h"

#include <ctype.h>

// Those of C, POSIX, Windows and OpenMP, and the toolkit's for device code.
static const char SYSTEM_HEADERS[] =
    "assert.h ctype.h errno.h float.h inttypes.h limits.h math.h signal.h stdarg.h stdbool.h "
    "stddef.h stdint.h stdio.h stdlib.h string.h time.h "
    "fcntl.h getopt.h malloc.h memory.h strings.h unistd.h sys/mman.h sys/resource.h "
    "sys/stat.h sys/time.h sys/types.h windows.h omp.h "
    "cooperative_groups.h cuda_bf16.h cuda_fp16.h device_launch_parameters.h vector_types.h";

// The folders that start the includes of well-known libraries.
static const char LIBRARY_FOLDERS[] = "sys linux gl cl boost gtest thrust cub cuda "
                                      "cooperative_groups hip sycl torch aten c10 pybind11";

typedef struct {
    Arena *arena;
    Project *project;
    const char *includer, *name;
    bool angled;
} Query;

bool is_system_header(const char *name) {
    return text_among(text_of(name), SYSTEM_HEADERS) ||
           (!strchr(name, '/') && is_toolkit_header(name));
}

// Such a name means a file of the project only if that is listed, and spelled exactly so.
static bool seems_from_outside(const Query *query) {
    char *lower = arena_copy(query->arena, query->name, strlen(query->name));
    for (char *byte = lower; *byte; byte++) *byte = (char)tolower((unsigned char)*byte);

    Text folder = {lower, strcspn(lower, "/")};
    return is_system_header(lower) || is_toolkit_header(query->name) || lower[0] == '/' ||
           (query->angled && !*path_suffix(lower)) ||
           (query->angled && lower[folder.length] && text_among(folder, LIBRARY_FOLDERS));
}

static File *in_folder(const Query *query, const char *folder) {
    const char *path = path_join(query->arena, folder, query->name);
    File *file = project_find(query->project, path);
    if (file && file->is_listed) return file;
    return seems_from_outside(query) ? NULL : unlisted_at(query->arena, query->project, path);
}

// As a compiler searches.
static File *in_known_folders(const Query *query) {
    File *file =
        query->angled ? NULL : in_folder(query, path_folder(query->arena, query->includer));
    array_each (folder, &query->project->settings.include_dirs)
        if (!file) file = in_folder(query, *folder);
    return file;
}

static Strings listed_nearest(const Query *query, const char *name, LetterCase letter_case) {
    Project *project = query->project;
    if (!project->by_ending.entries)
        array_each (file, &project->files)
            endings_add(&project->arena, &project->by_ending, project->root, (*file)->path);
    return endings_nearest(query->arena, &project->by_ending, query->includer, name, letter_case);
}

// `#include "Check.h"` beside check.h means that on Windows, and elsewhere some other Check.h.
static void add_beside_in_other_case(const Query *query, Strings *paths) {
    const char *folder = path_folder(query->arena, query->includer);
    Strings beside = listed_nearest(query, path_join(query->arena, folder, query->name), CASE_ANY);
    array_each (path, &beside) array_push(query->arena, paths, *path);
}

static Strings by_ending(const Query *query) {
    if (query->angled && (is_system_header(query->name) || !*path_suffix(query->name)))
        return (Strings){0};

    Strings paths = listed_nearest(query, query->name, CASE_EXACT);
    if (seems_from_outside(query) || !*path_suffix(query->name)) return paths;

    if (!query->angled) add_beside_in_other_case(query, &paths);
    if (paths.count) return paths;
    if (endings_have(query->arena, &query->project->by_ending, query->name))
        return listed_nearest(query, query->name, CASE_ANY);
    return unlisted_nearest(query->arena, query->project, query->includer, query->name);
}

Files include_resolve(Arena *arena, Project *project, const File *includer, const char *name,
                      bool angled) {
    Files found = {0};
    if (is_cufix_header(text_of(name))) return found;

    Query query = {arena, project, includer->path, name, angled};
    File *file = in_known_folders(&query);
    if (file) {
        array_push(arena, &found, file);
        return found;
    }

    Strings paths = by_ending(&query);
    array_each (path, &paths) {
        file = project_find(project, *path);
        if (!file || !file->is_listed) file = unlisted_at(arena, project, *path);
        if (file) array_push(arena, &found, file);
    }
    return found;
}

const Files *file_included(Project *project, File *file) {
    if (file->included) return file->included;
    project_read(project, file);
    file->included = arena_new(&project->arena, Files, file->includes.count);

    Arena scratch = {0};
    for (size_t i = 0; i < file->includes.count; i++) {
        const Include *include = &file->includes.items[i];
        Files found = include_resolve(&scratch, project, file, include->name, include->angled);
        array_each (each, &found) array_push(&project->arena, &file->included[i], *each);
    }
    arena_free(&scratch);
    return file->included;
}

static bool calls_macro_of(Text text, const File *header) {
    array_each (macro, &header->macros) {
        if (!(*macro)->has_parameters) continue;

        Text name = (*macro)->name->text;
        for (size_t at = find_bytes(text, 0, name.bytes); at < text.length;
             at = find_bytes(text, at + 1, name.bytes))
            if (!is_name_byte(byte_at(text, at - 1)) &&
                byte_at(text, skip_spaces(text, at + name.length)) == '(')
                return true;
    }
    return false;
}

bool include_tie_matters(Arena *arena, Project *project, File *file, size_t index, Text text) {
    const Include *include = &file->includes.items[index];
    Query query = {arena, project, file->path, include->name, include->angled};
    if (file_included(project, file)[index].count || seems_from_outside(&query)) return false;

    Strings tied = endings_tied(arena, &project->by_ending, file->path, include->name);
    array_each (path, &tied) {
        File *header = project_file(project, *path);
        project_read(project, header);
        if ((header->mentions_cuda || header->mentions_hip) && calls_macro_of(text, header))
            return true;
    }
    return false;
}

static bool includes(Project *project, File *includer, const File *file) {
    const Files *included = file_included(project, includer);
    for (size_t i = 0; i < includer->includes.count; i++)
        array_each (each, &included[i])
            if (*each == file) return includer != file;
    return false;
}

Files file_includers(Arena *arena, Project *project, Area area, const File *file) {
    if (file->has_main) return (Files){0};
    const File *listed = project_find(project, file->path);

    Files candidates = files_including_name(arena, project, area, path_name(file->path));
    Files includers = array_emptied(candidates);
    array_each (candidate, &candidates)
        if (includes(project, *candidate, listed)) array_push(arena, &includers, *candidate);
    return includers;
}
