// Spotting vendored code by its name, and writing paths as patterns.
#include "init/folders.h"

#include "base/path.h"
#include "input/glob.h"
#include "model/source.h"
#include "project/vendored.h"

// NVIDIA's sample helpers, which projects copy in whole.
static const char vendored_files[] =
    "helper_cuda.h helper_cuda_drvapi.h helper_cusolver.h helper_gl.h nvrtc_helper.h cutil.h "
    "cutil_inline.h cutil_inline_runtime.h cutil_inline_drvapi.h";

// A literal path as a pattern. '?' stands in for what a pattern or a YAML string cannot hold.
static const char *pattern_for(Arena *arena, Text path, const char *suffix) {
    char *pattern = arena_printf(arena, "%.*s%s", TEXT_ARG(path), suffix);
    for (size_t i = 0; i < path.length; i++)
        if ((unsigned char)pattern[i] < ' ' || strchr("\"\\*[{!\x7f", pattern[i])) pattern[i] = '?';
    return pattern;
}

static const char *vendored_pattern(Arena *arena, const char *name) {
    size_t end = vendored_folder_end(name);
    if (end) return pattern_for(arena, (Text){name, end}, "/**");
    if (!text_among(text_of(path_name(name)), vendored_files)) return NULL;
    return arena_printf(arena, "**/%s", path_name(name));
}

const char *pattern_of_file(Arena *arena, const char *root, const char *path) {
    const char *name = path_relative(arena, root, path);
    return arena_printf(arena, "%s%s", strchr(name, '/') ? "" : "/",
                        pattern_for(arena, text_of(name), ""));
}

const char *pattern_of_folder(Arena *arena, const char *root, const char *path) {
    const char *name = path_relative(arena, root, path);
    return pattern_for(arena, (Text){name, (size_t)(path_name(name) - name)}, "**");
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
Strings patterns_without_covered(Arena *arena, Strings *patterns) {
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
        }
    }
    folders.vendored = patterns_without_covered(arena, &folders.vendored);
    array_sort(&folders.own, compare_by_name);
    return folders;
}
