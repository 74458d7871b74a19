/* The heap. Running out of it aborts, so no caller checks for NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Zeroed room for `count` items. This and the two below are released with free(). */
NEVER_NULL void *heap_alloc(size_t count, size_t size);
NEVER_NULL void *heap_resize(void *block, size_t count, size_t size);
NEVER_NULL char *heap_strdup(const char *text);

/* For a handler of SIGABRT. */
bool heap_ran_out(void);

#define HEAP_NEW(Type) ((Type *)heap_alloc(1, sizeof(Type)))
#define HEAP_ARRAY(Type, count) ((Type *)heap_alloc(count, sizeof(Type)))
