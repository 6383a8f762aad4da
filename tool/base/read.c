// Reading a source's bytes, and refusing what is no source.
#include "base/read.h"

#include "base/file.h"

#include <errno.h>
#include <unistd.h>

const char *read_refusal(Text text) {
    enum { BYTES_THAT_GIT_JUDGES_BY = 8000 };
    if (text.length > FILE_SIZE_LIMIT)
        return "it is larger than the limit of 16 MiB; split it or exclude it";
    if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF"))
        return "it is saved as UTF-16; save it as UTF-8, or exclude it";
    size_t judged = text.length < BYTES_THAT_GIT_JUDGES_BY ? text.length : BYTES_THAT_GIT_JUDGES_BY;
    if (judged && memchr(text.bytes, '\0', judged))
        return "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8, or exclude it";
    return NULL;
}

const char *read_source(Arena *arena, const char *path, Text *text) {
    const char *error = file_read(arena, path, text);
    return error ? error : read_refusal(*text);
}

const char *read_stream(Arena *arena, int descriptor, size_t limit, Text *text) {
    size_t capacity = 4096;
    size_t length = 0;
    char *bytes = arena_alloc(arena, capacity + 1);
    for (ssize_t got = 1; got && length <= limit; length += (size_t)got) {
        if (length == capacity) {
            capacity *= 2;
            bytes = memcpy(arena_alloc(arena, capacity + 1), bytes, length);
        }
        got = read(descriptor, bytes + length, capacity - length);
        if (got < 0) return strerror(errno);
    }
    *text = (Text){bytes, length};
    return NULL;
}
