#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *checked(void *block)
{
    if (!block)
        abort();
    return block;
}

void *heap_alloc(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), size));
}

void *heap_resize(void *block, size_t count, size_t size)
{
    return checked(reallocarray(block, MAX(count, 1), size));
}

char *heap_strdup(const char *text)
{
    return checked(strdup(text));
}
