/* The lengths of values. */
#include "core/metric/unread.h"

typedef struct Lengths {
    Tally tally;
    bool has_any;
    int64_t min, max, sum;
} Lengths;

static inline void add_span(Lengths *lengths, int64_t min, int64_t max, int64_t sum)
{
    lengths->min = lengths->has_any ? MIN(lengths->min, min) : min;
    lengths->max = MAX(lengths->max, max);
    lengths->sum += sum;
    lengths->has_any = true;
}

static void add_lengths(Tally *tally, const Batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const int64_t length = (int64_t)value_length(&batch->columns[0][batch->rows[i]]);
        add_span((Lengths *)tally, length, length, length);
    }
}

static void merge_lengths(Tally *into, Tally *from)
{
    const Lengths *other = (const Lengths *)from;
    if (other->has_any)
        add_span((Lengths *)into, other->min, other->max, other->sum);
}

static const Accumulator length_accumulator = {sizeof(Lengths), add_lengths, merge_lengths, NULL};

static const Lengths *lengths_of(const Readout *readout, Measurement *measurement)
{
    unread_report(&(Unread){0}, "text", "", readout, measurement);
    return (const Lengths *)readout->tally;
}

static void read_min(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_integer(lengths_of(readout, measurement)->min);
}

static void read_max(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_integer(lengths_of(readout, measurement)->max);
}

static void read_avg(const Readout *readout, Measurement *measurement)
{
    const Lengths *lengths = lengths_of(readout, measurement);
    measurement->value = number_real((double)lengths->sum / (double)MAX(lengths->tally.count, 1));
}

const Statistic statistic_min_length = {&length_accumulator, 0, read_min};
const Statistic statistic_max_length = {&length_accumulator, 0, read_max};
const Statistic statistic_avg_length = {&length_accumulator, 0, read_avg};
