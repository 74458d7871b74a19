/* Memory that is released all at once, and lists that grow in it. One thread uses an arena. */
#pragma once

#include "core/base/memory.h"

#include <stdarg.h>

typedef struct Arena Arena;

NEVER_NULL Arena *arena_new(void);

/* Runs the cleanups, last first, then releases everything. Accepts NULL. */
void arena_free(Arena *arena);

/* One that is freed with `parent`, and may be used by another thread meanwhile. */
NEVER_NULL Arena *arena_new_child(Arena *parent);

/* Ties something that lives outside the arena to its lifetime. */
void arena_on_free(Arena *arena, void (*release)(void *), void *object);

/* Zeroed room for `count` items, aligned for any type. */
NEVER_NULL void *arena_alloc(Arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

/* Terminated copies. arena_copy takes exactly `length` bytes, NULs too. */
NEVER_NULL char *arena_copy(Arena *arena, const char *bytes, size_t length);
NEVER_NULL char *arena_strdup(Arena *arena, const char *text);
NEVER_NULL char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
NEVER_NULL char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

/* A list starts zeroed. Pushing may move its items, so keep no pointer to one across a push. */
#define LIST(Type)                                                    \
    struct {                                                          \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        size_t count, capacity;                                       \
    }

#define LIST_PUSH(arena, list, ...)                                                        \
    do {                                                                                   \
        (list)->items = arena_grow(arena, (list)->items, (list)->count, &(list)->capacity, \
                                   sizeof *(list)->items);                                 \
        (list)->items[(list)->count] = (__VA_ARGS__);                                      \
        (list)->count++;                                                                   \
    } while (0)

/* Runs the statement after it with `item` pointing at each item in turn. */
#define FOR_EACH(item, list)                                  \
    for (__typeof__((list)->items + 0)(item) = (list)->items; \
         (item) && (item) != (list)->items + (list)->count; (item)++)

/* For LIST_PUSH: the items, moved if need be so that one more fits. */
NEVER_NULL void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size);

typedef LIST(const char *) Strings;
