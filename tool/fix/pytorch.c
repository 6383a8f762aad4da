// Goes by the includes of the file, of its neighbours and of the project, and by setup.py.
#include "fix/pytorch.h"

#include "base/file.h"
#include "base/path.h"

static const char *const PYTORCH_FOLDERS[] = {"torch", "ATen", "c10"};

bool file_includes_pytorch(const File *file) {
    array_each (include, &file->includes)
        for (size_t i = 0; i < COUNT_OF(PYTORCH_FOLDERS); i++)
            if (text_starts_with(text_of(include->name), PYTORCH_FOLDERS[i]) &&
                include->name[strlen(PYTORCH_FOLDERS[i])] == '/')
                return true;
    return false;
}

static bool project_includes_pytorch(Arena *arena, Project *project) {
    for (size_t i = 0; i < COUNT_OF(PYTORCH_FOLDERS); i++) {
        Files files =
            files_mentioning(arena, project, (Area){project->root}, text_of(PYTORCH_FOLDERS[i]));
        array_each (file, &files) {
            project_read(project, *file);
            if (file_includes_pytorch(*file)) return true;
        }
    }
    return false;
}

// An extension for the stable ABI must not use PyTorch's other headers.
static bool includes_stable_abi(const File *file) {
    array_each (include, &file->includes)
        if (strstr(include->name, "torch/csrc/stable/") ||
            strstr(include->name, "torch/headeronly/"))
            return true;
    return false;
}

// `CUDAExtension(sources=[...])` gives PyTorch's include folders to all its sources.
static bool is_in_setup_script(Arena *arena, const Project *project, const File *file) {
    Area area = area_of_file(arena, file);
    do {
        Text script;
        if (file_read(arena, path_join(arena, area.folder, "setup.py"), &script)) continue;
        return text_contains(script, "CUDAExtension") &&
               !text_contains(script, "TORCH_TARGET_VERSION") &&
               (text_contains(script, path_name(file->path)) || text_contains(script, "glob"));
    } while (area_widen(arena, project, &area));
    return false;
}

static bool has_binding_beside(Project *project, Arena *arena, const File *file) {
    const char *folder = path_folder(arena, file->path);
    Files files = files_mentioning(arena, project, (Area){folder}, text_of("torch"));
    array_each (each, &files) {
        project_read(project, *each);
        if (strcmp(path_folder(arena, (*each)->path), folder) == 0 && file_includes_pytorch(*each))
            return !includes_stable_abi(*each);
    }
    return false;
}

// With no other build in sight, the parts of a PyTorch extension are built as that.
static bool has_no_other_build(Arena *arena, const Project *project, const File *file) {
    static const char *const scripts[] = {"setup.py",    "CMakeLists.txt", "Makefile",
                                          "meson.build", "BUILD",          "BUILD.bazel"};
    Area area = area_of_file(arena, file);
    do {
        for (size_t i = 0; i < COUNT_OF(scripts); i++)
            if (file_exists(path_join(arena, area.folder, scripts[i]))) return false;
    } while (area_widen(arena, project, &area));
    return true;
}

bool file_has_pytorch_at_hand(const Fixer *fixer) {
    const Scope *scope = fixer->scope;
    bool has = false;
    bool is_program = false;
    array_each (way, &scope->ways) {
        if (includes_stable_abi((*way)->file)) return false;
        has |= !(*way)->is_borrowed && !(*way)->condition && file_includes_pytorch((*way)->file);
        is_program |= (*way)->file->has_main;
    }
    if (has || is_program || !fixer->is_cxx) return has;

    Arena *arena = fixer->arena;
    Project *project = scope->project;
    if (has_binding_beside(project, arena, scope->file) ||
        is_in_setup_script(arena, project, scope->file))
        return true;
    return fixer->settings->on_error == ON_ERROR_THROW &&
           has_no_other_build(arena, project, scope->file) &&
           project_includes_pytorch(arena, project);
}

bool launch_form_is_after(const Fixer *fixer) {
    if (fixer->settings->launch_form) return fixer->settings->launch_form == LAUNCH_FORM_AFTER;

    // A program with its own `main` is no extension, whatever else the repository holds.
    bool is_program = false;
    array_each (way, &fixer->scope->ways) {
        if (file_includes_pytorch((*way)->file)) return true;
        is_program |= (*way)->file->has_main;
    }
    if (is_program) return false;

    Project *project = fixer->scope->project;
    if (!project->launch_form)
        project->launch_form = project_includes_pytorch(fixer->arena, project) ? LAUNCH_FORM_AFTER
                                                                               : LAUNCH_FORM_AROUND;
    return project->launch_form == LAUNCH_FORM_AFTER;
}
