// Goes by how most checks fail outside the files of programs, and by what an extension is made of.
#include "init/policy.h"

#include "base/file.h"
#include "base/path.h"
#include "checks/habit.h"
#include "init/extension.h"
#include "init/folders.h"
#include "input/glob.h"

// More parts of an extension than this in a folder stand for the folder, whatever else it holds.
enum { LISTED_FILE_LIMIT = 3 };

typedef struct {
    Arena *arena;
    Project *project;
    const Strings *files;
    Map by_folder; // to the FolderFacts of the folder and all below it
} Inquiry;

typedef struct {
    size_t uses[MANNER_ENDS + 1];
    size_t extension_parts;
    bool has_program;
} FolderFacts;

static FolderFacts *facts_of(Inquiry *inquiry, Area area) {
    return map_entry(inquiry->arena, &inquiry->by_folder, text_of(area.folder), FolderFacts);
}

static void count_file(Inquiry *inquiry, File *file) {
    const UsageList *usages = usages_in_file(inquiry->project, file);
    Area area = area_of_file(inquiry->arena, file);
    do {
        FolderFacts *facts = facts_of(inquiry, area);
        facts->has_program |= file->has_main;
        array_each (each, usages) {
            const Record *record = record_of(inquiry->project, *each);
            facts->uses[record->check.manner] +=
                usage_is_meant_as_check(inquiry->project, *each) && !file->has_main;
        }
    } while (area_widen(inquiry->arena, inquiry->project, &area));
}

static OnError form_for(const FolderFacts *facts) {
    size_t throws = facts->uses[MANNER_THROWS];
    size_t returns = facts->uses[MANNER_RETURNS] + facts->uses[MANNER_JUMPS];
    if (throws + returns <= facts->uses[MANNER_ENDS]) return ON_ERROR_EXIT;
    return throws >= returns ? ON_ERROR_THROW : ON_ERROR_WARN;
}

static void find_libraries(Inquiry *inquiry, Policy *policy) {
    Arena *arena = inquiry->arena;
    Project *project = inquiry->project;
    array_each (path, inquiry->files) {
        File *file = project_file(project, *path);
        OnError form = form_for(facts_of(inquiry, area_of_file(arena, file)));
        if (form == ON_ERROR_EXIT || file->has_main || !usages_in_file(project, file)->count)
            continue;
        if (glob_any_matches(&policy->extensions, project->root, *path)) continue;
        array_push(arena, form == ON_ERROR_THROW ? &policy->throwing : &policy->returning,
                   pattern_of_folder(arena, project->root, *path));
    }
}

static bool stands_in_root(const Inquiry *inquiry, const File *file) {
    return strcmp(path_folder(inquiry->arena, file->path), inquiry->project->root) == 0;
}

// What a binding calls mostly stands beside it or below. The root is such a folder only if it is a
// Python package.
static const char *pattern_of_binding(const Inquiry *inquiry, const File *file) {
    Arena *arena = inquiry->arena;
    const char *root = inquiry->project->root;
    bool is_alone = stands_in_root(inquiry, file) &&
                    !file_exists(path_join(arena, root, "setup.py")) &&
                    !file_exists(path_join(arena, root, "pyproject.toml"));
    return (is_alone ? pattern_of_file : pattern_of_folder)(arena, root, file->path);
}

static void find_extensions(Inquiry *inquiry, Strings *patterns) {
    Arena *arena = inquiry->arena;
    Project *project = inquiry->project;
    Map own = {0};
    array_each (path, inquiry->files) {
        File *file = project_file(project, *path);
        map_add(arena, &own, MAP_KEY(file));
        if (file_binds_interpreter(project, file) && !file->has_main)
            array_push(arena, patterns, pattern_of_binding(inquiry, file));
    }

    Files all = extension_parts(arena, project, inquiry->files);
    Files parts = array_emptied(all);
    array_each (part, &all)
        if (map_get(&own, MAP_KEY(*part)) && (*part)->has_code && file_sees_cuda(project, *part))
            array_push(arena, &parts, *part);
    array_each (part, &parts) facts_of(inquiry, area_of_file(arena, *part))->extension_parts++;

    array_each (part, &parts) {
        const FolderFacts *facts = facts_of(inquiry, area_of_file(arena, *part));
        bool is_listed = facts->has_program && facts->extension_parts <= LISTED_FILE_LIMIT;
        array_push(
            arena, patterns,
            (is_listed ? pattern_of_file : pattern_of_folder)(arena, project->root, (*part)->path));
    }
}

Policy policy_of(Arena *arena, Project *project, const Strings *files) {
    Inquiry inquiry = {arena, project, files, {0}};
    array_each (path, files) count_file(&inquiry, project_file(project, *path));

    Policy policy = {.on_error = form_for(facts_of(&inquiry, (Area){project->root}))};
    find_extensions(&inquiry, &policy.extensions);
    if (policy.on_error == ON_ERROR_EXIT) find_libraries(&inquiry, &policy);
    policy.is_extension = policy.extensions.count;
    if (policy.on_error == ON_ERROR_THROW) policy.extensions.count = 0;

    policy.throwing = patterns_without_covered(arena, &policy.throwing);
    policy.returning = patterns_without_covered(arena, &policy.returning);
    policy.extensions = patterns_without_covered(arena, &policy.extensions);
    return policy;
}

OnError policy_for_file(const Policy *policy, const char *root, const char *path) {
    if (glob_any_matches(&policy->extensions, root, path) ||
        glob_any_matches(&policy->throwing, root, path))
        return ON_ERROR_THROW;
    return glob_any_matches(&policy->returning, root, path) ? ON_ERROR_WARN : policy->on_error;
}
