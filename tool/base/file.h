// Reading a whole file without hanging on a FIFO or a device.
#ifndef CUFIX_BASE_FILE_H
#define CUFIX_BASE_FILE_H

#include "base/arena.h"
#include "base/text.h"

enum { FILE_SIZE_LIMIT = 16 * 1024 * 1024 };

#define NOT_REGULAR "it is not a regular file"

// Reads a regular file of at most FILE_SIZE_LIMIT bytes; a NUL follows the text.
// Returns NULL, or the cause of the failure in words.
const char *file_read(Arena *arena, const char *path, Text *text);

// Whether the path leads to a regular file.
bool file_exists(const char *path);

#endif
