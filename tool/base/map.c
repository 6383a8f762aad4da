// uthash, drawing its memory from an arena.
#include "base/map.h"

#define uthash_malloc(size) arena_alloc(arena, size)
#define uthash_free(pointer, size) ((void)0)
#define HASH_FUNCTION HASH_FNV
#include <uthash.h>

// Most lookups here miss, and walk a whole chain.
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 6U

struct MapEntry {
    void *value;
    UT_hash_handle hh;
};

static unsigned hash_of(Text key) {
    unsigned hash = 0;
    HASH_VALUE(key.bytes, (unsigned)key.length, hash);
    return hash;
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

Text map_key_of(void **slot) {
    const MapEntry *entry = (const MapEntry *)slot;
    return (Text){entry->hh.key, entry->hh.keylen};
}

void *map_filled(Arena *arena, Map *map, Text key, size_t size) {
    void **slot = map_slot(arena, map, key);
    if (!*slot) *slot = arena_alloc(arena, size);
    return *slot;
}

bool map_add(Arena *arena, Map *map, Text key) {
    void **slot = map_slot(arena, map, key);
    bool is_new = !*slot;
    *slot = map;
    return is_new;
}
