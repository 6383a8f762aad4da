// With no setting, the form depends on whether the project includes PyTorch's headers.
#include "fix/launch_form.h"

static const char *const PYTORCH_FOLDERS[] = {"torch", "ATen", "c10"};

static bool includes_pytorch(const File *file) {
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
            if (includes_pytorch(*file)) return true;
        }
    }
    return false;
}

bool launch_form_is_after(const Fixer *fixer) {
    if (fixer->settings->launch_form) return fixer->settings->launch_form == LAUNCH_FORM_AFTER;

    // A program with its own `main` is no extension, whatever else the repository holds.
    bool is_program = false;
    array_each (way, &fixer->scope->ways) {
        if (includes_pytorch((*way)->file)) return true;
        is_program |= (*way)->file->has_main;
    }
    if (is_program) return false;

    Project *project = fixer->scope->project;
    if (!project->launch_form)
        project->launch_form = project_includes_pytorch(fixer->arena, project) ? LAUNCH_FORM_AFTER
                                                                               : LAUNCH_FORM_AROUND;
    return project->launch_form == LAUNCH_FORM_AFTER;
}
