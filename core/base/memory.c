#include "core/base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool ran_out;

bool heap_ran_out(void)
{
    return ran_out;
}

static void *checked(void *block)
{
    if (block)
        return block;
    ran_out = true;
    abort();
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
