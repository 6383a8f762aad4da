// Memory that is handed out piece by piece and released all at once.
#ifndef CUFIX_BASE_ARENA_H
#define CUFIX_BASE_ARENA_H

#include <stddef.h>
#include <string.h>

typedef struct ArenaBlock ArenaBlock;

// A zeroed Arena is empty and ready for use.
typedef struct {
    ArenaBlock *blocks;
    size_t size; // bytes held
} Arena;

// The exit status of a process whose arena could not grow. Nothing here returns NULL.
enum { ARENA_EXHAUSTED_STATUS = 2 };

// Bytes that are aligned for pointers and integers, and hold anything.
void *arena_take(Arena *arena, size_t size) __attribute__((returns_nonnull));

// Likewise, but zeroed.
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
#define arena_new(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

// Gives back the end of a piece, if that is a large one. Returns the piece, which may have moved.
void *arena_shrink(Arena *arena, void *piece, size_t size) __attribute__((returns_nonnull));

// A copy of a variable.
#define arena_keep(arena, variable)                                                   \
    ((__typeof__(variable) *)memcpy(arena_take(arena, sizeof(variable)), &(variable), \
                                    sizeof(variable)))

// A copy of `length` bytes, followed by a NUL.
char *arena_copy(Arena *arena, const char *bytes, size_t length) __attribute__((returns_nonnull));

char *arena_printf(Arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

// Releases everything and leaves the arena ready for use.
void arena_free(Arena *arena);

#endif
