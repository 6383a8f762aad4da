// File names as text.
#include "base/path.h"

char *path_join(Arena *arena, const char *folder, const char *path) {
    char *joined = arena_printf(arena, "%s/%s", path[0] == '/' ? "" : folder, path);
    size_t length = 0;
    for (const char *rest = joined; *rest;) {
        rest += strspn(rest, "/");
        Text part = {rest, strcspn(rest, "/")};
        rest += part.length;
        if (text_is(part, "..")) {
            const char *slash = length ? memrchr(joined, '/', length) : NULL;
            length = slash ? (size_t)(slash - joined) : 0;
        } else if (part.length && !text_is(part, ".")) {
            joined[length++] = '/';
            memmove(joined + length, part.bytes, part.length);
            length += part.length;
        }
    }
    joined[length ? length : 1] = '\0';
    return joined;
}

char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return arena_copy(arena, path, length > 1 ? length - 1 : length);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Text path_name_in(Text path) {
    const char *slash = path.length ? memrchr(path.bytes, '/', path.length) : NULL;
    return slash ? text_slice(path, (size_t)(slash + 1 - path.bytes), path.length) : path;
}

const char *path_suffix(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

bool path_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 &&
           (length == 1 || path[length] == '/' || path[length] == '\0');
}

size_t path_shared_length(const char *a, const char *b) {
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/') shared = i + 1;
    return shared;
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *from = arena_printf(arena, "%s/", folder[1] ? folder : "");
    const char *to = arena_printf(arena, "%s/", path[1] ? path : "");
    size_t shared = path_shared_length(from, to);
    char *way = arena_printf(arena, "%s", to + shared);
    for (const char *rest = from + shared; *rest; rest++)
        if (*rest == '/') way = arena_printf(arena, "../%s", way);
    return *way ? arena_copy(arena, way, strlen(way) - 1) : arena_printf(arena, ".");
}
