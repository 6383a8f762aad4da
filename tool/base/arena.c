// Memory that is handed out piece by piece and released all at once.
#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Under AddressSanitizer each piece is a block of its own, so that an overrun is seen.
#if defined(__SANITIZE_ADDRESS__) || defined(CUFIX_FUZZING)
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 32 * 1024 };
#endif

// A huge file would spend a third of its time on page faults. So an arena that is already large
// grows by large blocks, and those go on huge pages.
enum { LARGE_BLOCK = 8 * 1024 * 1024, LARGE_ARENA = 4 * LARGE_BLOCK };

struct ArenaBlock {
    ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static ArenaBlock *add_block(Arena *arena, ArenaBlock **link, size_t size, bool is_zeroed) {
    ArenaBlock *block = is_zeroed ? calloc(1, sizeof *block + size) : malloc(sizeof *block + size);
    if (!block) {
        (void)fputs("cufix: out of memory\n", stderr);
        _Exit(ARENA_EXHAUSTED_STATUS);
    }
    if (size >= LARGE_BLOCK / 2) {
        size_t into_page = (uintptr_t)block % (size_t)getpagesize();
        madvise((char *)block - into_page, into_page + size, MADV_HUGEPAGE);
    }
    *block = (ArenaBlock){.next = *link, .size = size};
    arena->size += size;
    *link = block;
    return block;
}

void *arena_alloc(Arena *arena, size_t size) {
    ArenaBlock *block = arena->blocks;
    // A large piece goes behind the block in use, which keeps its free room. With calloc, the part
    // that is never written costs no memory.
    if (size > BLOCK_SIZE / 4 || BLOCK_SIZE == 0) {
        block = add_block(arena, block ? &block->next : &arena->blocks, size, true);
        block->used = size;
        return block->bytes;
    }
    if (!block || block->used + size > block->size)
        block = add_block(arena, &arena->blocks,
                          arena->size < LARGE_ARENA ? BLOCK_SIZE : LARGE_BLOCK, false);
    void *piece = block->bytes + block->used;
    block->used += (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return memset(piece, 0, size);
}

char *arena_copy(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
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
