// A queue in which an entry that was used again gets a second turn.
#include "base/cache.h"

static void drop(Cache *cache, Cached *entry) {
    Arena arena = *entry->arena;
    arena_free(&arena);
    cache->size -= entry->size;
    *entry = (Cached){0};
}

void cache_shrink(Arena *arena, Cache *cache, size_t size) {
    size_t end = cache->entries.count;
    while (cache->size > size && cache->oldest < end) {
        Cached *entry = cache->entries.items[cache->oldest++];
        if (entry->holders || entry->is_reused) {
            entry->is_reused = false;
            array_push(arena, &cache->entries, entry);
        } else {
            drop(cache, entry);
        }
    }
}

void cache_hold(Arena *arena, Cache *cache, Cached *entry) {
    entry->is_reused = entry->arena != NULL;
    entry->holders++;
    if (entry->arena) return;

    cache_shrink(arena, cache, cache->limit);
    array_push(arena, &cache->entries, entry);
}

void cache_release(Cache *cache, Cached *entry) {
    entry->holders--;
    cache->size += entry->arena->size - entry->size;
    entry->size = entry->arena->size;
}

void cache_free(Cache *cache) {
    while (cache->oldest < cache->entries.count) drop(cache, cache->entries.items[cache->oldest++]);
}
