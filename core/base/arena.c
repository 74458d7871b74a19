#include "core/base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 32 * 1024, FIRST_CAPACITY = 4 };

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

typedef struct Cleanup {
    struct Cleanup *previous;
    void (*release)(void *);
    void *object;
} Cleanup;

struct Arena {
    ArenaBlock *block;
    Cleanup *cleanup;
};

static ArenaBlock *block_new(size_t size, ArenaBlock *previous)
{
    ArenaBlock *block = heap_resize(NULL, 1, sizeof *block + size);
    *block = (ArenaBlock){.previous = previous, .size = size};
    return block;
}

Arena *arena_new(void)
{
    Arena *arena = HEAP_NEW(Arena);
    arena->block = block_new(BLOCK_SIZE, NULL);
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (const Cleanup *cleanup = arena->cleanup; cleanup; cleanup = cleanup->previous)
        cleanup->release(cleanup->object);
    while (arena->block) {
        ArenaBlock *block = arena->block;
        arena->block = block->previous;
        free(block);
    }
    free(arena);
}

void arena_on_free(Arena *arena, void (*release)(void *), void *object)
{
    Cleanup *cleanup = ARENA_NEW(arena, Cleanup);
    *cleanup = (Cleanup){arena->cleanup, release, object};
    arena->cleanup = cleanup;
}

static void free_child(void *child)
{
    arena_free(child);
}

Arena *arena_new_child(Arena *parent)
{
    Arena *child = arena_new();
    arena_on_free(parent, free_child, child);
    return child;
}

static ArenaBlock *block_with_room(Arena *arena, size_t size)
{
    ArenaBlock *current = arena->block;
    if (size <= current->size - current->used)
        return current;
    /* A large request gets a block of its own, so that the current one is not abandoned. */
    if (size > BLOCK_SIZE / 4)
        return current->previous = block_new(size, current->previous);
    return arena->block = block_new(BLOCK_SIZE, current);
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    const size_t alignment = alignof(max_align_t);
    size_t wanted;
    if (__builtin_mul_overflow(count, size, &wanted))
        abort();
    const size_t padded = (wanted + alignment - 1) / alignment * alignment;
    ArenaBlock *block = block_with_room(arena, padded);
    char *start = block->bytes + block->used;
    block->used += padded;
    return memset(start, 0, wanted);
}

char *arena_copy(Arena *arena, const char *bytes, size_t length)
{
    char *copy = ARENA_ARRAY(arena, char, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = ARENA_ARRAY(arena, char, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = MAX(2 * count, FIRST_CAPACITY);
    void *moved = arena_alloc(arena, *capacity, size);
    return count ? memcpy(moved, items, count * size) : moved;
}
