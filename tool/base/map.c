// uthash, drawing its memory from an arena.
#include "base/map.h"

#define uthash_malloc(size) arena_alloc(arena, size)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>

// The table doubles when a chain gets this long. In a large map each link is a cache miss.
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 6U

struct MapEntry {
    void *value;
    UT_hash_handle hh;
};

// Eight bytes a step, since most keys are paths or pointers.
static unsigned hash_of(Text key) {
    uint64_t hash = key.length;
    for (size_t at = 0; at < key.length; at += sizeof hash) {
        uint64_t word = 0;
        if (at + sizeof word <= key.length)
            memcpy(&word, key.bytes + at, sizeof word);
        else
            for (size_t i = at; i < key.length; i++)
                word = (word << 8U) | (unsigned char)key.bytes[i];
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    }
    return (unsigned)((hash * 0x9E3779B97F4A7C15U) >> 32U);
}

static MapEntry *find(const Map *map, Text key, unsigned hash) {
    MapEntry *entry = NULL;
    HASH_FIND_BYHASHVALUE(hh, map->entries, key.length ? key.bytes : "", (unsigned)key.length, hash,
                          entry);
    return entry;
}

void *map_get(const Map *map, Text key) {
    const MapEntry *entry = find(map, key, hash_of(key));
    return entry ? entry->value : NULL;
}

void **map_slot(Arena *arena, Map *map, Text key) {
    unsigned hash = hash_of(key);
    MapEntry *entry = find(map, key, hash);
    if (!entry) {
        entry = arena_new(arena, MapEntry, 1);
        const char *copy = arena_copy(arena, key.bytes, key.length);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->entries, copy, (unsigned)key.length, hash, entry);
    }
    return &entry->value;
}
