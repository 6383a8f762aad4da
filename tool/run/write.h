// Writing files so that a kill, a full disk or a second run leaves each wholly old or wholly new.
#ifndef CUFIX_RUN_WRITE_H
#define CUFIX_RUN_WRITE_H

#include "base/arena.h"
#include "base/text.h"

// Paths are absolute and free of links. Each function returns NULL, or why nothing was changed.

// Why write_replace would refuse this file, as far as can be told beforehand.
const char *write_obstacle(Arena *arena, const char *path);

// Replaces `old` with `text`, keeping the file's mode, owner and extended attributes. A file that
// already holds `text` is a success; one that holds anything else is left.
const char *write_replace(Arena *arena, const char *path, Text old, Text text);

// Creates a file, and its folders if need be. It never replaces one, but a file that already holds
// `text` is a success.
const char *write_create(Arena *arena, const char *path, Text text);

// Keeps other runs from writing in the folder until this process ends; the arena must last as long.
// False if another run holds it now.
bool write_reserve(Arena *arena, const char *folder);

#define WRITE_CHANGED "it changed since cufix read it; run cufix again"

#endif
