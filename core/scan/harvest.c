#include "core/scan/harvest.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_BATCH = 16, VALUES_PER_BATCH = 8192, TEXT_ROOM = 64 * 1024 };

typedef struct Picks {
    const uint16_t *rows;
    size_t count;
} Picks;

/* One thread's batch and results. */
typedef struct Hopper {
    Sink sink;
    const Plan *plan;
    size_t capacity, rows;
    size_t received; /* arguments of the row that is coming in */
    Value *values;   /* a column of `capacity` for each argument */
    char *text;
    size_t text_used;
    Arena *long_text;    /* for what did not fit; the batch then ends with this row */
    bool *has_gaps;      /* for each argument: whether a value in the batch is NULL or empty */
    uint16_t *pick_room; /* `capacity` for each picker */
    Picks *picks;
    Picked *picked;
    Tally **tallies;
    const Value **columns; /* room for one station's */
    Arena *arena;
} Hopper;

static size_t pick_wanted(const Picker *picker, const Batch *from, uint16_t *picks, Picked *picked)
{
    size_t count = 0;
    int64_t highest = picked->highest;
    for (size_t i = 0; i < from->count; i++) {
        const int64_t number = from->columns[0][from->rows[i]].integer;
        highest = MAX(highest, number);
        picks[count] = from->rows[i];
        count += number == picker->wanted;
    }
    picked->highest = highest;
    return count;
}

static size_t pick_present(const Picker *picker, const Batch *from, uint16_t *picks, Picked *picked)
{
    const Value *values = from->columns[0];
    const bool empty_too = picker->tests->empty_is_missing;
    size_t count = 0;
    for (const uint16_t *row = from->rows, *end = row + from->count; row < end; row++) {
        picks[count] = *row;
        count += !value_is_absent(&values[*row], empty_too);
    }
    if (!picker->tests->missing.key)
        return count;
    const size_t present = count;
    count = 0;
    for (size_t i = 0; i < present && !picked->undecided; i++) {
        const Answer answer = value_is_missing(picker->tests, &values[picks[i]]);
        picked->undecided = answer == ANSWER_UNDECIDED;
        picks[count] = picks[i];
        count += answer == ANSWER_NO;
    }
    return count;
}

static Batch batch_of(Hopper *hopper, size_t picker, const size_t *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hopper->columns[i] = hopper->values + arguments[i] * hopper->capacity;
    return (Batch){hopper->columns, hopper->picks[picker].rows, hopper->picks[picker].count};
}

static Picks pick(Hopper *hopper, size_t index)
{
    const Picker *picker = &hopper->plan->pickers.items[index];
    if (picker->tests && !picker->tests->missing.key && !hopper->has_gaps[picker->argument])
        return hopper->picks[picker->parent];
    const Batch from = batch_of(hopper, picker->parent, &picker->argument, 1);
    uint16_t *room = hopper->pick_room + index * hopper->capacity;
    return (Picks){room, (picker->tests ? pick_present : pick_wanted)(picker, &from, room,
                                                                      &hopper->picked[index])};
}

static void process_batch(Hopper *hopper)
{
    const Plan *plan = hopper->plan;
    for (size_t i = 0; i < plan->pickers.count; i++) {
        hopper->picks[i] =
            i == ALL_ROWS ? (Picks){hopper->pick_room, hopper->rows} : pick(hopper, i);
        hopper->picked[i].rows += (int64_t)hopper->picks[i].count;
    }
    for (size_t i = 0; i < plan->stations.count; i++) {
        const Station *station = &plan->stations.items[i];
        const Batch batch =
            batch_of(hopper, station->picker, station->arguments.items, station->arguments.count);
        if (batch.count && station->gauge.accumulator->add)
            station->gauge.accumulator->add(hopper->tallies[i], &batch);
    }
    arena_free(hopper->long_text);
    hopper->long_text = NULL;
    hopper->rows = hopper->text_used = 0;
    memset(hopper->has_gaps, 0, plan->arguments.count * sizeof *hopper->has_gaps);
}

static inline const char *keep_bytes(Hopper *hopper, const Value *value)
{
    if (value->length > TEXT_ROOM - hopper->text_used) {
        hopper->long_text = hopper->long_text ? hopper->long_text : arena_new();
        return arena_copy(hopper->long_text, value->bytes, value->length);
    }
    hopper->text_used += value->length;
    return memcpy(hopper->text + hopper->text_used - value->length, value->bytes, value->length);
}

static void take_row(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    Hopper *hopper = (Hopper *)sink;
    const bool *needs_bytes = hopper->plan->needs_bytes.items;
    const size_t capacity = hopper->capacity;
    Value *value = hopper->values + first * capacity + hopper->rows;
    for (size_t i = 0; i < count; i++, value += capacity) {
        *value = value_of_argument(arguments[i]);
        if (value->type == VALUE_INTEGER || value->type == VALUE_REAL)
            continue;
        if (!value->length)
            hopper->has_gaps[first + i] = true;
        if (value->type != VALUE_NULL)
            value->bytes = needs_bytes[first + i] ? keep_bytes(hopper, value) : "";
    }
    hopper->received += count;
    if (hopper->received < hopper->plan->arguments.count)
        return;
    hopper->received = 0;
    if (++hopper->rows == hopper->capacity || hopper->long_text)
        process_batch(hopper);
}

static void hopper_free(void *object)
{
    Hopper *hopper = object;
    for (size_t i = 0; i < hopper->plan->stations.count; i++)
        if (hopper->tallies[i]->gauge->accumulator->release)
            hopper->tallies[i]->gauge->accumulator->release(hopper->tallies[i]);
    arena_free(hopper->long_text);
    arena_free(hopper->arena);
}

/* In an arena of its own, so that threads share no cache lines. */
static Hopper *hopper_new(const Plan *plan)
{
    Arena *arena = arena_new();
    const size_t fitting = VALUES_PER_BATCH / (plan->arguments.count + 1);
    const size_t capacity = MIN(MAX(fitting, SMALLEST_BATCH), LARGEST_BATCH);
    Hopper *hopper = ARENA_NEW(arena, Hopper);
    *hopper = (Hopper){.sink = {.take = take_row},
                       .plan = plan,
                       .capacity = capacity,
                       .values = ARENA_ARRAY(arena, Value, capacity * plan->arguments.count),
                       .text = ARENA_ARRAY(arena, char, TEXT_ROOM),
                       .has_gaps = ARENA_ARRAY(arena, bool, plan->arguments.count),
                       .pick_room = ARENA_ARRAY(arena, uint16_t, capacity * plan->pickers.count),
                       .picks = ARENA_ARRAY(arena, Picks, plan->pickers.count),
                       .picked = ARENA_ARRAY(arena, Picked, plan->pickers.count),
                       .tallies = ARENA_ARRAY(arena, Tally *, plan->stations.count),
                       .columns = ARENA_ARRAY(arena, const Value *, plan->pickers.count),
                       .arena = arena};
    for (size_t row = 0; row < capacity; row++)
        hopper->pick_room[row] = (uint16_t)row;
    for (size_t i = 0; i < plan->stations.count; i++) {
        const Gauge *gauge = &plan->stations.items[i].gauge;
        hopper->tallies[i] = arena_alloc(arena, 1, gauge->accumulator->size);
        hopper->tallies[i]->gauge = gauge;
    }
    return hopper;
}

static void merge(Hopper *into, Hopper *from)
{
    const Plan *plan = into->plan;
    for (size_t i = 0; i < plan->pickers.count; i++) {
        into->picked[i].rows += from->picked[i].rows;
        into->picked[i].highest = MAX(into->picked[i].highest, from->picked[i].highest);
        into->picked[i].undecided |= from->picked[i].undecided;
    }
    for (size_t i = 0; i < plan->stations.count; i++) {
        const Accumulator *accumulator = plan->stations.items[i].gauge.accumulator;
        into->tallies[i]->undecided |= from->tallies[i]->undecided;
        if (accumulator->merge)
            accumulator->merge(into->tallies[i], from->tallies[i]);
    }
}

/* A tally has had the rows of its picker, and shares its doubts. */
static void settle(Hopper *hopper)
{
    const Plan *plan = hopper->plan;
    for (size_t i = 0; i < plan->pickers.count; i++)
        hopper->picked[i].undecided |= hopper->picked[plan->pickers.items[i].parent].undecided;
    for (size_t i = 0; i < plan->stations.count; i++) {
        const Picked *picked = &hopper->picked[plan->stations.items[i].picker];
        hopper->tallies[i]->count = picked->rows;
        hopper->tallies[i]->undecided |= picked->undecided;
    }
}

Harvest harvest_run(Arena *arena, const Scan *scan, const Plan *plan, const Route *route)
{
    const size_t threads = snapshot_threads(scan->snapshot);
    Sink **sinks = ARENA_ARRAY(arena, Sink *, threads);
    for (size_t i = 0; i < threads; i++) {
        sinks[i] = &hopper_new(plan)->sink;
        arena_on_free(arena, hopper_free, sinks[i]);
    }
    Hopper *total = (Hopper *)sinks[0];
    Harvest harvest = {.picked = total->picked, .tallies = total->tallies};
    if (!plan->arguments.count && !route->test && !route->within)
        harvest.failure.message = scan_count_all(scan, &total->picked[ALL_ROWS].rows);
    else
        harvest.failure = sweep_run(scan, &(Sweep){*route, plan->arguments, sinks, ORDER_ANY});
    for (size_t i = 0; i < threads; i++) {
        process_batch((Hopper *)sinks[i]);
        if (i)
            merge(total, (Hopper *)sinks[i]);
    }
    settle(total);
    return harvest;
}
