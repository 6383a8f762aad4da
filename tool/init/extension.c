// Finds the entry points by their names, and goes on from them as a linker would.
#include "init/extension.h"

#include "names/link.h"

static const char *const INTERPRETER_HEADERS[] = {
    "Python.h",        "pybind11/",    "nanobind/", "torch/extension.h", "torch/python.h",
    "torch/library.h", "boost/python", "mex.h",     "mex.hpp",           "gpu/mxGPUArray.h",
};

static const char ENTRY_POINTS[] =
    "PYBIND11_MODULE PYBIND11_PLUGIN NB_MODULE BOOST_PYTHON_MODULE PyMODINIT_FUNC TORCH_LIBRARY "
    "TORCH_LIBRARY_IMPL "
    "TORCH_LIBRARY_FRAGMENT STABLE_TORCH_LIBRARY STABLE_TORCH_LIBRARY_IMPL mexFunction";

static bool has_entry_point(Project *project, File *file) {
    bool has = false;
    const Unit *unit = project_hold(project, file);
    array_each (token, &unit->layout.code) {
        bool may_be = token->kind == TOKEN_NAME && token->text.length >= strlen("PyInit_m") &&
                      strchr("PNBTSm", token->text.bytes[0]);
        has = has || (may_be && (token_among(token, ENTRY_POINTS) ||
                                 text_starts_with(token->text, "PyInit_")));
    }
    project_release(project, file);
    return has;
}

bool file_binds_interpreter(Project *project, File *file) {
    project_read(project, file);
    array_each (include, &file->includes)
        for (size_t i = 0; i < COUNT_OF(INTERPRETER_HEADERS); i++)
            if (text_starts_with(text_of(include->name), INTERPRETER_HEADERS[i])) return true;
    return has_entry_point(project, file);
}

typedef struct {
    Arena *arena;
    Files files;
    Map seen;
} Parts;

static void add_part(Parts *parts, Project *project, File *file) {
    project_read(project, file);
    if (!file->has_main && map_add(parts->arena, &parts->seen, MAP_KEY(file)))
        array_push(parts->arena, &parts->files, file);
}

static void follow(Parts *parts, Project *project, File *file) {
    const Files *included = file_included(project, file);
    for (size_t i = 0; i < file->includes.count; i++)
        array_each (each, &included[i]) add_part(parts, project, *each);

    const Outline *outline = outline_of(project, file);
    array_each (declaration, &outline->all) {
        if ((*declaration)->kind != DECLARED_FUNCTION || (*declaration)->has_body) continue;
        const Declarations *definitions = definitions_for(project, *declaration);
        array_each (each, definitions) add_part(parts, project, (*each)->file);
    }
}

Files extension_parts(Arena *arena, Project *project, const Strings *files) {
    Parts parts = {.arena = arena};
    array_each (path, files) {
        File *file = project_file(project, *path);
        project_read(project, file);
        if (has_entry_point(project, file)) add_part(&parts, project, file);
    }
    for (size_t i = 0; i < parts.files.count; i++) follow(&parts, project, parts.files.items[i]);
    return parts.files;
}
