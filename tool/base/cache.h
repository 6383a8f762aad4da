// Arenas that are kept for a while after their last use, within a limit on their total size.
#ifndef CUFIX_BASE_CACHE_H
#define CUFIX_BASE_CACHE_H

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    Arena *arena; // NULL while it is not in the cache; the Arena may stand in its own memory
    size_t size;  // as the cache has counted it
    int holders;
    bool is_reused; // since it was last about to be dropped
} Cached;

typedef struct {
    size_t limit, size;
    Array(Cached *) entries; // the oldest at `oldest`
    size_t oldest;
} Cache;

// Keeps the entry until the matching release. If it has no arena, the caller is to set one.
void cache_hold(Arena *arena, Cache *cache, Cached *entry);
void cache_release(Cache *cache, Cached *entry);

// Drops the oldest, down to this size if it can.
void cache_shrink(Arena *arena, Cache *cache, size_t size);

void cache_free(Cache *cache);

#endif
