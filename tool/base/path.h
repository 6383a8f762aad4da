// File names as text. Nothing here looks at the disk.
#ifndef CUFIX_BASE_PATH_H
#define CUFIX_BASE_PATH_H

#include "base/arena.h"
#include "base/text.h"

#include <stdbool.h>

// `path` as seen from the absolute `folder`: absolute, without ".", ".." or doubled slashes.
char *path_join(Arena *arena, const char *folder, const char *path);

// The folder that holds an absolute path; "/" holds itself.
char *path_folder(Arena *arena, const char *path);

// The last component.
const char *path_name(const char *path);
Text path_name_in(Text path);

// The last component's suffix with its dot, or "".
const char *path_suffix(const char *path);

// Whether an absolute path is the folder or lies below it.
bool path_within(const char *folder, const char *path);

// The length of the longest folder that holds both absolute paths, with its final slash.
size_t path_shared_length(const char *a, const char *b);

// The way from an absolute folder to an absolute path, with ".." where needed.
char *path_relative(Arena *arena, const char *folder, const char *path);

#endif
