// Memory that is handed out piece by piece and released all at once.
#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer a poisoned gap follows each piece, so that an overrun is seen.
#if defined(__SANITIZE_ADDRESS__) || defined(CUFIX_FUZZING)
#include <sanitizer/asan_interface.h>
enum { GAP_SIZE = 64 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP_SIZE = 0 };
#endif

enum { BLOCK_SIZE = 32 * 1024, ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t used, size;
    bool is_one_piece;
    alignas(ALIGNMENT) char bytes[];
};

static ArenaBlock *add_block(Arena *arena, ArenaBlock **link, size_t size) {
    ArenaBlock *block = malloc(sizeof *block + size);
    if (!block) {
        (void)fputs("cufix: out of memory\n", stderr);
        _Exit(ARENA_EXHAUSTED_STATUS);
    }
    *block = (ArenaBlock){.next = *link, .size = size};
    arena->size += size;
    *link = block;
    return block;
}

void *arena_take(Arena *arena, size_t size) {
    ArenaBlock *block = arena->blocks;
    // A large piece goes behind the block in use, which keeps its free room.
    if (size > BLOCK_SIZE / 4) {
        block = add_block(arena, block ? &block->next : &arena->blocks, size);
        block->used = size;
        block->is_one_piece = true;
        return block->bytes;
    }
    if (!block || block->used + size > block->size) {
        block = add_block(arena, &arena->blocks, BLOCK_SIZE);
        ASAN_POISON_MEMORY_REGION(block->bytes, BLOCK_SIZE);
    }
    void *piece = block->bytes + block->used;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    block->used += (size + GAP_SIZE + ALIGNMENT - 1) & ~((size_t)ALIGNMENT - 1);
    return piece;
}

void *arena_shrink(Arena *arena, void *piece, size_t size) {
    for (ArenaBlock **link = &arena->blocks; *link; link = &(*link)->next) {
        if ((*link)->bytes != piece || !(*link)->is_one_piece) continue;

        ArenaBlock *block = realloc(*link, sizeof *block + size);
        if (!block) return piece;
        arena->size -= block->size - size;
        block->used = block->size = size;
        *link = block;
        return block->bytes;
    }
    return piece;
}

void *arena_alloc(Arena *arena, size_t size) {
    return memset(arena_take(arena, size), 0, size);
}

char *arena_copy(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_take(arena, length + 1);
    copy[length] = '\0';
    if (length) memcpy(copy, bytes, length);
    return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->size = 0;
}
