/* The age of the newest instant. */
#include "core/metric/unread.h"

#include "core/base/text.h"

typedef struct Newest {
    Tally tally;
    Unread unread;
    int64_t in_future;
    bool has_any;
    Instant instant;
} Newest;

static inline void offer(Newest *newest, Instant instant)
{
    newest->instant = newest->has_any ? MAX(newest->instant, instant) : instant;
    newest->has_any = true;
}

static void add_instants(Tally *tally, const Batch *batch)
{
    Newest *newest = (Newest *)tally;
    const Instant latest = tally->gauge->trigger + INSTANT_DAY;
    for (size_t i = 0; i < batch->count; i++) {
        const Value *value = &batch->columns[0][batch->rows[i]];
        Instant instant;
        if (!value_as_instant(value, tally->gauge->zone, &instant))
            unread_add(&newest->unread, value);
        else if (instant > latest)
            newest->in_future++;
        else
            offer(newest, instant);
    }
}

static void merge_instants(Tally *into, Tally *from)
{
    Newest *newest = (Newest *)into;
    const Newest *other = (const Newest *)from;
    unread_merge(&newest->unread, &other->unread);
    newest->in_future += other->in_future;
    if (other->has_any)
        offer(newest, other->instant);
}

static const Accumulator newest_accumulator = {sizeof(Newest), add_instants, merge_instants, NULL};

static void read_freshness(const Readout *readout, Measurement *measurement)
{
    Arena *arena = readout->arena;
    const Newest *newest = (const Newest *)readout->tally;
    const Gauge *gauge = newest->tally.gauge;
    if (!unread_report(&newest->unread, "date", "; a view can read it with to_date", readout,
                       measurement))
        return;
    if (!newest->has_any)
        measurement->error = arena_printf(
            arena, "every date in %s is over a day after the trigger time", gauge->column_name);
    else if (newest->in_future)
        LIST_PUSH(arena, &measurement->notes,
                  arena_printf(arena, "left out %s over a day in the future",
                               text_counted(arena, newest->in_future, "date")));
    const Instant age = MAX(gauge->trigger - newest->instant, 0);
    measurement->value = age % INSTANT_SECOND ? number_real((double)age / (double)INSTANT_SECOND)
                                              : number_integer(age / INSTANT_SECOND);
}

const Statistic statistic_freshness = {&newest_accumulator, 0, read_freshness};
