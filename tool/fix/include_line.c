// The build's include folders are unknown, so a line is copied only where the tree shows it to
// work.
#include "fix/include_line.h"

#include "base/path.h"

bool file_is_for_cuda_compiler(const char *path) {
    return text_among(text_of(path_suffix(path)), ".cu .cuh .CU .CUH .hip");
}

// `HAVE_CUDA`, `MY_WITH_GPU` or `CUDA_ENABLED`, but not `USE_CUDA_GRAPHS`
static bool is_cuda_switch(const Symbol *name) {
    const char *endings = "HAVE_CUDA HAS_CUDA USE_CUDA WITH_CUDA ENABLE_CUDA CUDA_ENABLED HAVE_GPU "
                          "USE_GPU WITH_GPU ENABLE_GPU";
    while (name && *endings) {
        Text ending = text_take_word(&endings);
        if (name->text.length >= ending.length &&
            text_equal(text_slice(name->text, name->text.length - ending.length, name->text.length),
                       ending))
            return true;
    }
    return false;
}

static bool turns_cuda_on(const Condition *fact) {
    const Test *test = fact->test;
    bool is_plain = !test->relation || (symbol_among(test->relation, "==") && test->number == 1);
    return fact->holds && is_plain && is_cuda_switch(test->name);
}

// If the name is NULL, any switch will do.
static bool has_cuda_switch(const Condition *condition, const Symbol *name) {
    for (const Condition *fact = condition; fact; fact = fact->outer)
        if (turns_cuda_on(fact) && (!name || fact->test->name == name)) return true;
    return false;
}

static bool is_built_only_with_cuda(const File *file) {
    array_each (include, &file->includes)
        if (is_toolkit_header(include->name) && !has_cuda_switch(include->condition, NULL) &&
            (!include->condition || !include->condition->holds))
            return true;
    return file_is_for_cuda_compiler(file->path);
}

bool condition_holds_at(const Fixer *fixer, const Site *site, const Condition *condition) {
    const Condition *given = site->placement.arm->condition;
    for (const Condition *fact = condition; fact; fact = fact->outer) {
        const Condition *alone =
            condition_with(&fixer->scope->project->symbols, NULL, fact->test, fact->holds);
        if (condition_follows(alone, given)) continue;
        if (!turns_cuda_on(fact) || !(has_cuda_switch(given, fact->test->name) ||
                                      is_built_only_with_cuda(fixer->scope->file)))
            return false;
    }
    return true;
}

static bool share_folder(const char *a, const char *b) {
    size_t length = (size_t)(path_name(a) - a);
    return length == (size_t)(path_name(b) - b) && strncmp(a, b, length) == 0;
}

// Whether the site's file has some header of this folder, or of one below, in sight.
static bool includes_from(const Scope *scope, const char *folder) {
    array_each (way, &scope->ways)
        if (!(*way)->is_borrowed && (*way)->file != scope->file &&
            path_within(folder, (*way)->file->path))
            return true;
    return false;
}

static bool has_program_beside(Project *project, const File *other) {
    array_each (file, &project->files) {
        if (!share_folder(other->path, (*file)->path)) continue;
        project_read(project, *file);
        if ((*file)->has_main) return true;
    }
    return false;
}

// The header of one program among many is not the others' to include.
static bool is_shared(const Fixer *fixer, const File *header, const Files *includers) {
    const char *path = fixer->scope->file->path;
    const char *folder = path_folder(fixer->arena, header->path);
    if (path_within(folder, path) || includes_from(fixer->scope, folder)) return true;

    size_t common = strlen(folder) + 1;
    array_each (each, includers) {
        size_t shared = path_shared_length(header->path, (*each)->path);
        if (share_folder(path, (*each)->path)) return true;
        if (shared < common) common = shared;
    }
    Project *project = fixer->scope->project;
    return path_shared_length(header->path, path) >= common &&
           !has_program_beside(project, header) && !has_program_beside(project, fixer->scope->file);
}

// A header under `include/` is installed without the rest of the tree.
static bool travels_with(const Fixer *fixer, const File *header) {
    const char *path = fixer->scope->file->path;
    const char *public = strstr(path + strlen(fixer->scope->project->root), "/include/");
    return !public ||
           strncmp(path, header->path, (size_t)(public - path) + strlen("/include/")) == 0;
}

// The nearest, which for a file that a host compiler reads must be such a file too.
static File *nearest_includer(const Fixer *fixer, const Files *includers) {
    const char *path = fixer->scope->file->path;
    File *nearest = NULL;
    size_t best = 0;
    array_each (each, includers) {
        size_t nearness =
            (2 * path_shared_length(path, (*each)->path)) + share_folder(path, (*each)->path);
        bool is_like = file_is_for_cuda_compiler(path) || !file_is_for_cuda_compiler((*each)->path);
        if (!is_like || *each == fixer->scope->file || nearness <= best) continue;
        nearest = *each;
        best = nearness;
    }
    return nearest;
}

static const Include *include_of(Project *project, File *includer, const File *header) {
    const Files *included = file_included(project, includer);
    for (size_t i = 0; i < includer->includes.count; i++)
        array_each (each, &included[i])
            if (*each == header) return &includer->includes.items[i];
    return NULL;
}

// `/p/include/` if the line finds `/p/include/lib/a.h` by an include folder; else NULL.
static const char *searched_folder(Arena *arena, const File *includer, const Include *include,
                                   const File *header) {
    const char *beside = path_join(arena, path_folder(arena, includer->path), include->name);
    const char *ending = path_join(arena, "/", include->name);
    if ((!include->angled && strcmp(beside, header->path) == 0) ||
        !text_ends_with(text_of(header->path), ending))
        return NULL;
    return arena_copy(arena, header->path, strlen(header->path) - strlen(ending) + 1);
}

// Whether the file's includes need this include folder; if it is NULL, whether they need any.
static bool searches(const Fixer *fixer, File *file, const char *folder) {
    const Files *included = file_included(fixer->scope->project, file);
    for (size_t i = 0; i < file->includes.count; i++) {
        if (!included[i].count) continue;
        const char *found =
            searched_folder(fixer->arena, file, &file->includes.items[i], included[i].items[0]);
        if (found && (!folder || strcmp(found, folder) == 0)) return true;
    }
    return false;
}

// What its headers need, the build has. A header is built with the folders of its includers.
static bool build_searches(const Fixer *fixer, const char *folder) {
    array_each (way, &fixer->scope->ways)
        if (searches(fixer, (*way)->file, folder)) return true;
    return false;
}

static const char *spelling_like(const Fixer *fixer, const File *model, const Include *include,
                                 File *header) {
    Arena *arena = fixer->arena;
    File *file = fixer->scope->file;
    const char *folder = searched_folder(arena, model, include, header);
    if (share_folder(file->path, model->path) || (folder && build_searches(fixer, folder)))
        return include->angled ? arena_printf(arena, "<%s>", include->name) : include->name;

    if (searches(fixer, header, NULL) && !build_searches(fixer, NULL)) return NULL;
    return path_relative(arena, path_folder(arena, file->path), header->path);
}

// `<vector>`, `<stdio.h>`, `<sys/time.h>` or `<cublas_v2.h>`, which need no include folder
static bool is_always_at_hand(const Include *include) {
    Text name = text_of(include->name);
    return !strchr(include->name, '.') || is_system_header(include->name) ||
           text_starts_with(name, "cu") || text_starts_with(name, "thrust/") ||
           text_starts_with(name, "sys/");
}

// Whether the header brings one from outside the project that the file does not have yet.
static bool brings_dependency(const Fixer *fixer, File *header) {
    Arena scratch = {0};
    const Scope *scope = scope_of_includes(&scratch, fixer->scope->project, header);
    bool brings = false;
    array_each (way, &scope->ways) {
        const File *file = (*way)->file;
        for (size_t i = 0; i < file->includes.count && !(*way)->condition; i++) {
            const Include *include = &file->includes.items[i];
            brings |= !file->included[i].count && !include->condition &&
                      !is_always_at_hand(include) &&
                      !scope_includes(fixer->scope, path_name(include->name));
        }
    }
    arena_free(&scratch);
    return brings;
}

static const char *guard_by_site(const Site *site, Inclusion *inclusion) {
    for (const Arm *arm = site->placement.arm; arm->conditional; arm = arm_parent(arm))
        if (!arm->certain && arm != arm->conditional->first)
            return "its header would need the condition of an #else";
    if (arm_is_optional(site->placement.arm)) inclusion->guard = site->placement.arm;
    return NULL;
}

const char *include_line_guard(const Fixer *fixer, const Site *site, Inclusion *inclusion) {
    if (file_is_for_cuda_compiler(fixer->scope->file->path) ||
        !arm_is_optional(site->placement.arm))
        return NULL;
    return guard_by_site(site, inclusion);
}

const char *include_line_for(Fixer *fixer, const Site *site, File *header, Inclusion *inclusion) {
    Project *project = fixer->scope->project;
    Files includers = file_includers(fixer->arena, project, (Area){project->root}, header);
    if (!is_shared(fixer, header, &includers))
        return "its header belongs to another part of the project";
    if (!travels_with(fixer, header)) return "its header is not installed with this one";

    File *model = nearest_includer(fixer, &includers);
    const Include *include = model ? include_of(project, model, header) : NULL;
    bool is_c = !fixer->is_cxx && source_kind(fixer->scope->file->path) == SOURCE_C;
    if (!include || (is_c && source_kind(model->path) > SOURCE_C_HEADER))
        return "no file of this kind includes its header";

    if (!share_folder(model->path, fixer->scope->file->path) && brings_dependency(fixer, header))
        return "its header needs a library that this file does not use";

    *inclusion = (Inclusion){spelling_like(fixer, model, include, header), .goes_last = true};
    if (!inclusion->header) return "its header needs an include folder that this file may lack";
    if (!include->condition) return include_line_guard(fixer, site, inclusion);
    if (!condition_holds_at(fixer, site, include->condition))
        return "its header is included only under a condition that does not hold here";
    return guard_by_site(site, inclusion);
}
