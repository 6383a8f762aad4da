// A map from bytes to a pointer, kept in an arena.
#ifndef CUFIX_BASE_MAP_H
#define CUFIX_BASE_MAP_H

#include "base/arena.h"
#include "base/text.h"

typedef struct MapEntry MapEntry;

// A zeroed Map is empty.
typedef struct {
    MapEntry *entries;
} Map;

// NULL if the key has no value.
void *map_get(const Map *map, Text key);

// Where the key's value stands; a new key's is NULL. The key is copied, and the place stays valid
// as long as the arena.
void **map_slot(Arena *arena, Map *map, Text key);

// The map's copy of a place's key, with a NUL after it.
Text map_key_of(void **slot);

// The key's value, of this type. A new key gets a zeroed one.
#define map_entry(arena, map, key, Type) ((Type *)map_filled(arena, map, key, sizeof(Type)))
void *map_filled(Arena *arena, Map *map, Text key, size_t size);

// For a map that is used as a set: adds the key, and returns whether it is new.
bool map_add(Arena *arena, Map *map, Text key);

// The bytes of a variable, as a key.
#define MAP_KEY(variable) ((Text){(const char *)&(variable), sizeof(__typeof__(variable))})

#endif
