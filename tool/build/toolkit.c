// Finds the CUDA toolkit.
#include "build/toolkit.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"

#include <limits.h>

static const char *toolkit_at(Arena *arena, const char *folder) {
    // conda's toolkit has its headers only under targets/.
    static const char *const layouts[] = {".", "targets/x86_64-linux", "targets/sbsa-linux"};
    for (size_t i = 0; folder && folder[0] == '/' && i < COUNT_OF(layouts); i++) {
        const char *root = path_join(arena, folder, layouts[i]);
        if (file_exists(path_join(arena, root, "include/cuda_runtime.h"))) return root;
    }
    return NULL;
}

static const char *toolkit_of(Arena *arena, const char *nvcc) {
    char real[PATH_MAX];
    if (!nvcc || !realpath(nvcc, real)) return NULL;
    return toolkit_at(arena, path_join(arena, real, "../.."));
}

const char *toolkit_find(Arena *arena, const char *nvcc) {
    const char *found = toolkit_of(arena, nvcc);
    if (!found) found = toolkit_at(arena, getenv("CUDA_PATH"));
    const char *folders = getenv("PATH");
    for (char *rest = folders ? arena_printf(arena, "%s", folders) : NULL; !found && rest;)
        found = toolkit_of(arena, arena_printf(arena, "%s/nvcc", strsep(&rest, ":")));
    return found ? found : toolkit_at(arena, "/usr/local/cuda");
}
