// Growth of the typed array.
#include "base/array.h"

#include <string.h>

void *array_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    *capacity = count ? count * 2 : 4;
    void *grown = arena_take(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}
