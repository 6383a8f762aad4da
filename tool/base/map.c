// uthash, drawing its memory from an arena.
#include "base/map.h"

#define uthash_malloc(size) arena_alloc(arena, size)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>

struct MapEntry {
    void *value;
    UT_hash_handle hh;
};

static MapEntry *find(const Map *map, Text key) {
    MapEntry *entry = NULL;
    HASH_FIND(hh, map->entries, key.length ? key.bytes : "", (unsigned)key.length, entry);
    return entry;
}

void *map_get(const Map *map, Text key) {
    const MapEntry *entry = find(map, key);
    return entry ? entry->value : NULL;
}

void **map_slot(Arena *arena, Map *map, Text key) {
    MapEntry *entry = find(map, key);
    if (!entry) {
        entry = arena_new(arena, MapEntry, 1);
        const char *copy = arena_copy(arena, key.bytes, key.length);
        HASH_ADD_KEYPTR(hh, map->entries, copy, (unsigned)key.length, entry);
    }
    return &entry->value;
}
