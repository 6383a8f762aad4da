// Reading a source's bytes, and refusing what is no source.
#ifndef CUFIX_BASE_READ_H
#define CUFIX_BASE_READ_H

#include "base/arena.h"
#include "base/text.h"

// Each returns NULL, or the cause of the failure in words. A NUL follows the text.

const char *read_source(Arena *arena, const char *path, Text *text);

// Reads until the end, or until more than `limit` bytes have come.
const char *read_stream(Arena *arena, int descriptor, size_t limit, Text *text);

// Why these bytes cannot be analysed.
const char *read_refusal(Text text);

#endif
