/* Sorting a table's rows into many windows of time, in one pass. */
#pragma once

#include "core/scan/sweep.h"

typedef struct Bucket {
    Instant from, to; /* both included */
    RowSet *rows;     /* empty to begin with */
} Bucket;

/* `subject` is SQL for each row's date. The scan must have a layout. */
Failure buckets_fill(const Scan *scan, const char *subject, const Bucket *buckets, size_t count);
