// A search of the bytes, so an include in a comment counts too.
#include "input/included.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/read.h"
#include "build/include_graph.h"
#include "model/source.h"

#include <strings.h>

typedef struct {
    Arena *arena;
    const Strings *others;
    Map names, taken;
    Strings found;
} Search;

static bool is_text(const char *path) {
    Arena scratch = {0};
    Text text;
    bool is_readable = !read_source(&scratch, path, &text);
    arena_free(&scratch);
    return is_readable;
}

// `"version"` does not mean the file VERSION.
static bool may_mean(const char *ending, const char *path) {
    if (strlen(path) < strlen(ending)) return false;
    const char *end = path + strlen(path) - strlen(ending);
    return (*path_suffix(ending) ? strcasecmp(end, ending) : strcmp(end, ending)) == 0;
}

// The name follows its opening quote or angle bracket. `<version>` is the C++ library's.
static void follow(Arena *scratch, Search *search, const char *spelled) {
    const char *name = spelled + 1;
    if (source_kind(name) != SOURCE_OTHER || (*spelled == '<' && !*path_suffix(name))) return;
    if (!map_add(search->arena, &search->names, text_of(name))) return;

    char *with_slashes = arena_copy(scratch, name, strlen(name));
    for (char *slash = with_slashes; (slash = strchr(slash, '\\'));) *slash = '/';
    const char *ending = path_join(scratch, "/", with_slashes);

    array_each (path, search->others)
        if (may_mean(ending, *path) && map_add(search->arena, &search->taken, text_of(*path)) &&
            is_text(*path))
            array_push(search->arena, &search->found, *path);
}

static void search_file(Search *search, const char *path) {
    Arena scratch = {0};
    Text text;
    Strings names = {0};
    if (!file_read(&scratch, path, &text)) include_graph_names(&scratch, text.bytes, &names);
    array_each (name, &names) follow(&scratch, search, *name);
    arena_free(&scratch);
}

Strings included_among(Arena *arena, const Strings *sources, const Strings *others) {
    Search search = {.arena = arena, .others = others};
    for (size_t i = 0; i < sources->count && search.found.count < others->count; i++)
        search_file(&search, sources->items[i]);
    for (size_t i = 0; i < search.found.count; i++) search_file(&search, search.found.items[i]);
    return search.found;
}
