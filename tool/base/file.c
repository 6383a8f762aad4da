// Reading a whole file.
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *read_open_file(Arena *arena, int descriptor, Text *text) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return NOT_REGULAR;
    if (status.st_size > FILE_SIZE_LIMIT)
        return "it is larger than the limit of 16 MiB; split it or exclude it";
    size_t size = (size_t)status.st_size;
    char *bytes = arena_take(arena, size + 1);
    size_t length = 0;
    while (length < size) {
        ssize_t got = read(descriptor, bytes + length, size - length);
        if (got < 0) return strerror(errno);
        if (got == 0) break;
        length += (size_t)got;
    }
    bytes[length] = '\0';
    *text = (Text){bytes, length};
    return NULL;
}

const char *file_read(Arena *arena, const char *path, Text *text) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) return strerror(errno);
    const char *error = read_open_file(arena, descriptor, text);
    close(descriptor);
    return error;
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
