// Spotting vendored code by its name, and Python extensions by what they include.
#include "init/folders.h"

#include "base/file.h"
#include "base/path.h"
#include "input/glob.h"
#include "model/source.h"

#include <ctype.h>

static const char vendored_folders[] =
    "third_party third-party thirdparty 3rdparty 3rd_party 3rd-party vendor vendored external "
    "externals extern deps _deps subprojects submodules node_modules site-packages";

// NVIDIA's sample helpers, which projects copy in whole.
static const char vendored_files[] =
    "helper_cuda.h helper_cuda_drvapi.h helper_cusolver.h helper_gl.h nvrtc_helper.h cutil.h "
    "cutil_inline.h cutil_inline_runtime.h cutil_inline_drvapi.h";

static const char *const python_headers[] = {
    "Python.h", "pybind11/", "nanobind/", "torch/extension.h", "torch/library.h", "boost/python",
};

// A literal path as a pattern. '?' stands in for what a pattern or a YAML string cannot hold.
static const char *pattern_for(Arena *arena, Text path, const char *suffix) {
    char *pattern = arena_printf(arena, "%.*s%s", TEXT_ARG(path), suffix);
    for (size_t i = 0; i < path.length; i++)
        if ((unsigned char)pattern[i] < ' ' || strchr("\"\\*[{!\x7f", pattern[i])) pattern[i] = '?';
    return pattern;
}

static const char *vendored_pattern(Arena *arena, const char *name) {
    char *lower = arena_printf(arena, "%s", name);
    for (char *byte = lower; *byte; byte++) *byte = (char)tolower((unsigned char)*byte);
    for (size_t begin = 0, end; lower[end = begin + strcspn(lower + begin, "/")]; begin = end + 1)
        if (text_among((Text){lower + begin, end - begin}, vendored_folders))
            return pattern_for(arena, (Text){name, end}, "/**");
    if (!text_among(text_of(path_name(name)), vendored_files)) return NULL;
    return arena_printf(arena, "**/%s", path_name(name));
}

static bool includes_python(const char *path) {
    Arena arena = {0};
    Text text;
    bool found = false;
    for (const char *at = file_read(&arena, path, &text) ? "" : text.bytes;
         !found && (at = strstr(at, "include"));) {
        at += strlen("include");
        at += strspn(at, " \t");
        for (size_t i = 0; i < COUNT_OF(python_headers) && (*at == '<' || *at == '"'); i++)
            found = found || strncmp(at + 1, python_headers[i], strlen(python_headers[i])) == 0;
    }
    arena_free(&arena);
    return found;
}

// The kernels that a binding calls stand beside it or below. The root is such a folder only if it
// is a Python package.
static const char *python_pattern(Arena *arena, const char *root, const char *name) {
    size_t folder_length = (size_t)(path_name(name) - name);
    if (folder_length) return pattern_for(arena, (Text){name, folder_length}, "**");
    if (file_exists(path_join(arena, root, "setup.py")) ||
        file_exists(path_join(arena, root, "pyproject.toml")))
        return "**";
    return arena_printf(arena, "/%s", pattern_for(arena, text_of(name), ""));
}

static int compare_by_length(const void *left, const void *right) {
    size_t a = strlen(*(const char *const *)left);
    size_t b = strlen(*(const char *const *)right);
    return (a > b) - (a < b);
}

static int compare_by_name(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Taken as a path, a pattern is matched by a shorter one that covers it.
static Strings without_covered(Arena *arena, Strings *patterns) {
    Strings kept = {0};
    array_sort(patterns, compare_by_length);
    array_each (pattern, patterns) {
        const char *as_path = arena_printf(arena, "/%s", *pattern + (**pattern == '/'));
        if (!glob_any_matches(&kept, "/", as_path)) array_push(arena, &kept, *pattern);
    }
    array_sort(&kept, compare_by_name);
    return kept;
}

Folders folders_of(Arena *arena, const char *root, const Listing *listing) {
    Folders folders = {0};
    array_each (file, &listing->files) {
        const char *name = path_relative(arena, root, *file);
        const char *vendored = vendored_pattern(arena, name);
        array_each (repository, &listing->repositories)
            if (!vendored && path_within(*repository, *file))
                vendored =
                    pattern_for(arena, text_of(path_relative(arena, root, *repository)), "/**");
        if (vendored) {
            array_push(arena, &folders.vendored, vendored);
        } else if (!is_cufix_header(text_of(name))) {
            array_push(arena, &folders.own, *file);
            if (includes_python(*file))
                array_push(arena, &folders.python, python_pattern(arena, root, name));
        }
    }
    folders.vendored = without_covered(arena, &folders.vendored);
    folders.python = without_covered(arena, &folders.python);
    array_sort(&folders.own, compare_by_name);
    return folders;
}
