// Finds libclang's own headers. Its driver looks beside a clang program, which a library lacks.
#include "clang/resource.h"

#include "base/array.h"
#include "base/path.h"

#include <clang-c/Index.h>
#include <dlfcn.h>
#include <glob.h>
#include <string.h>

static long major_version(void) {
    CXString version = clang_getClangVersion();
    const char *number = strstr(clang_getCString(version), "version ");
    long major = number ? strtol(number + strlen("version "), NULL, 10) : 0;
    clang_disposeString(version);
    return major;
}

const char *resource_dir(Arena *arena) {
    Dl_info library = {.dli_fname = "/"};
    (void)dladdr(dlsym(RTLD_DEFAULT, "clang_getClangVersion"), &library);
    // LLVM's own layout, then that of the distributions.
    const char *folders[] = {path_folder(arena, library.dli_fname), "/usr/lib"};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
        glob_t matches = {0};
        const char *pattern =
            arena_printf(arena, "%s/clang/%ld*/include/stddef.h", folders[i], major_version());
        if (glob(pattern, 0, NULL, &matches) == 0)
            found = path_folder(arena, path_folder(arena, matches.gl_pathv[0]));
        globfree(&matches);
    }
    return found;
}
