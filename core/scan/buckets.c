#include "core/scan/buckets.h"

#include <inttypes.h>

typedef struct Sorter {
    Sink sink;
    const Zone *zone;
    const Bucket *buckets;
    size_t count;
    Marker *markers;
} Sorter;

static void sort_row(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    (void)first, (void)count;
    const Sorter *sorter = (const Sorter *)sink;
    const Value date = value_of_argument(arguments[0]);
    Instant instant;
    if (!value_as_instant(&date, sorter->zone, &instant))
        return;
    for (size_t i = 0; i < sorter->count; i++) {
        const Bucket *bucket = &sorter->buckets[i];
        if ((uint64_t)instant - (uint64_t)bucket->from <=
            (uint64_t)bucket->to - (uint64_t)bucket->from)
            marker_add(&sorter->markers[i], sqlite3_value_int64(arguments[1]));
    }
}

static void flush_markers(Sink *sink, double share)
{
    (void)share;
    const Sorter *sorter = (const Sorter *)sink;
    for (size_t i = 0; i < sorter->count; i++)
        marker_flush(&sorter->markers[i]);
}

Failure buckets_fill(const Scan *scan, const char *subject, const Bucket *buckets, size_t count)
{
    Arena *arena = scan->arena;
    const Zone *zone = connection_options(scan_connection(scan)).zone;
    Sink **sinks = ARENA_ARRAY(arena, Sink *, snapshot_threads(scan->snapshot));
    for (size_t thread = 0; thread < snapshot_threads(scan->snapshot); thread++) {
        Sorter *sorter = ARENA_NEW(arena, Sorter);
        *sorter = (Sorter){.sink = {.take = sort_row, .rest = flush_markers},
                           .zone = zone,
                           .buckets = buckets,
                           .count = count,
                           .markers = ARENA_ARRAY(arena, Marker, count)};
        for (size_t i = 0; i < count; i++)
            sorter->markers[i].set = buckets[i].rows;
        sinks[thread] = &sorter->sink;
    }
    Instant from = INT64_MAX, to = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        from = MIN(from, buckets[i].from);
        to = MAX(to, buckets[i].to);
    }
    Sweep sweep = {.sinks = sinks};
    sweep.route.test =
        arena_printf(arena, "dq_within(%s, %" PRId64 ", %" PRId64 ")", subject, from, to);
    LIST_PUSH(arena, &sweep.arguments, subject);
    LIST_PUSH(arena, &sweep.arguments, scan->table->rowid);
    return sweep_run(scan, &sweep);
}
