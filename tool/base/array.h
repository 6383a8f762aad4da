// One typed, growing array for every element type. Its memory belongs to an arena.
#ifndef CUFIX_BASE_ARRAY_H
#define CUFIX_BASE_ARRAY_H

#include "base/arena.h"

#include <stdlib.h>

// A zeroed array is empty. Pushing may move the items.
#define Array(Type)             \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

typedef Array(const char *) Strings;

#define array_push(arena, array, ...)                                                    \
    ((array)->count < (array)->capacity                                                  \
         ? (void)0                                                                       \
         : (void)((array)->items = (__typeof__((array)->items))array_grow(               \
                      arena, (void *)(array)->items, (array)->count, &(array)->capacity, \
                      sizeof(__typeof__(*(array)->items)))),                             \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)

// Gives an empty array room for so many items.
#define array_reserve(arena, array, room)                            \
    ((array)->capacity = (room),                                     \
     (void)((array)->items = (__typeof__((array)->items))arena_take( \
                arena, sizeof(__typeof__(*(array)->items)) * (array)->capacity)))

// An empty array in the memory of another, to filter that one in place.
#define array_emptied(array) ((__typeof__(array)){(array).items, 0, (array).capacity})

#define array_last(array) (&(array)->items[(array)->count - 1])

// Declares `item` as a pointer to each element in turn.
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define array_each(item, array)                              \
    for (__typeof__(*(array)->items) *item = (array)->items; \
         (item) && (item) < (array)->items + (array)->count; (item)++)
// NOLINTEND(bugprone-macro-parentheses)

#define array_sort(array, compare)                                        \
    ((array)->count ? qsort((void *)(array)->items, (array)->count,       \
                            sizeof(__typeof__(*(array)->items)), compare) \
                    : (void)0)

// The number of elements of a plain C array.
#define COUNT_OF(elements) (sizeof(elements) / sizeof((elements)[0]))

// For array_push: the items, moved to where there is more room.
void *array_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#endif
