#include "core/base/cancel.h"

#include <stddef.h>
#include <time.h>

double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void cancel_request(Cancel *cancel)
{
    atomic_store(&cancel->requested, true);
}

const char *cancel_reason(const Cancel *cancel)
{
    if (!cancel)
        return NULL;
    if (atomic_load(&cancel->requested))
        return "interrupted";
    return cancel->deadline > 0 && monotonic_seconds() >= cancel->deadline ? "timed out" : NULL;
}
