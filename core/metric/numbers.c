/* Extremes, sums and spread. */
#include "core/metric/exact.h"
#include "core/metric/unread.h"

#include <math.h>

enum { WANTS_EXTREMES = 1, WANTS_SUM = 2, WANTS_SQUARES = WANTS_SUM | 4 };

_Static_assert((int)LARGEST_BATCH <= (int)EXACT_AT_ONCE, "a batch is added in one call");

typedef struct Numbers {
    Tally tally;
    Unread unread;
    int64_t count;
    Number min, max;
    bool has_reals;
    double infinities; /* their sum, which an exact one cannot hold */
    ExactSum sum, squares;
} Numbers;

static inline bool is_less(Number a, Number b)
{
    return number_compare(a, b) < 0;
}

static inline void widen(Numbers *numbers, Number min, Number max)
{
    if (!numbers->count || is_less(min, numbers->min))
        numbers->min = min;
    if (!numbers->count || is_less(numbers->max, max))
        numbers->max = max;
}

static void note_extremes(Numbers *numbers, const Number *read, size_t count)
{
    Number min = read[0], max = read[0];
    for (size_t i = 1; i < count; i++) {
        if (is_less(read[i], min))
            min = read[i];
        if (is_less(max, read[i]))
            max = read[i];
    }
    widen(numbers, min, max);
}

/* Infinities go to a sum of their own, and leave zeros behind. */
static void add_up(Numbers *numbers, Number *read, size_t count, bool with_squares)
{
    for (size_t i = 0; numbers->has_reals && i < count; i++) {
        if (read[i].is_real && isinf(read[i].real)) {
            numbers->infinities += read[i].real;
            read[i].real = 0;
        }
    }
    exact_add(&numbers->sum, with_squares ? &numbers->squares : NULL, read, count);
}

static void add_numbers(Tally *tally, const Batch *batch)
{
    Numbers *numbers = (Numbers *)tally;
    const unsigned wants = tally->gauge->wants;
    const Value *values = batch->columns[0];
    Number read[LARGEST_BATCH];
    size_t count = 0;
    bool has_reals = false;
    for (const uint16_t *row = batch->rows, *end = row + batch->count; row < end; row++) {
        if (value_as_number(&values[*row], &read[count]))
            has_reals |= read[count++].is_real;
        else
            unread_add(&numbers->unread, &values[*row]);
    }
    numbers->has_reals |= has_reals;
    if (count && wants & WANTS_EXTREMES)
        note_extremes(numbers, read, count);
    if (wants & WANTS_SUM)
        add_up(numbers, read, count, (wants & WANTS_SQUARES) == WANTS_SQUARES);
    numbers->count += (int64_t)count;
}

static void merge_numbers(Tally *into, Tally *from)
{
    Numbers *numbers = (Numbers *)into, *other = (Numbers *)from;
    unread_merge(&numbers->unread, &other->unread);
    if (other->count)
        widen(numbers, other->min, other->max);
    numbers->count += other->count;
    numbers->has_reals |= other->has_reals;
    numbers->infinities += other->infinities;
    exact_merge(&numbers->sum, &other->sum);
    exact_merge(&numbers->squares, &other->squares);
}

static const Accumulator number_accumulator = {sizeof(Numbers), add_numbers, merge_numbers, NULL};

/* NULL, with an error, if there are none. */
static const Numbers *numbers_of(const Readout *readout, Measurement *measurement)
{
    const Numbers *numbers = (const Numbers *)readout->tally;
    return unread_report(&numbers->unread, "number", "", readout, measurement) ? numbers : NULL;
}

/* Of 1 and 1.0, or 0.0 and -0.0, whichever came first was kept; the result must not show which. */
static Number settled(const Numbers *numbers, Number extreme)
{
    const double real = number_as_double(extreme) + 0.0;
    if (fabs(real) < 0x1p53)
        return numbers->has_reals ? number_real(real) : extreme;
    const bool is_whole = extreme.is_real && real >= -0x1p63 && real < 0x1p63;
    return is_whole ? number_integer((int64_t)real) : extreme;
}

static void read_min(const Readout *readout, Measurement *measurement)
{
    const Numbers *numbers = numbers_of(readout, measurement);
    if (numbers)
        measurement->value = settled(numbers, numbers->min);
}

static void read_max(const Readout *readout, Measurement *measurement)
{
    const Numbers *numbers = numbers_of(readout, measurement);
    if (numbers)
        measurement->value = settled(numbers, numbers->max);
}

static void read_sum(const Readout *readout, Measurement *measurement)
{
    const Numbers *numbers = numbers_of(readout, measurement);
    int64_t integer;
    if (numbers && !numbers->has_reals && exact_integer(&numbers->sum, &integer))
        measurement->value = number_integer(integer);
    else if (numbers)
        measurement->value = number_real((double)exact_real(&numbers->sum) + numbers->infinities);
}

static void read_avg(const Readout *readout, Measurement *measurement)
{
    const Numbers *numbers = numbers_of(readout, measurement);
    if (numbers)
        measurement->value =
            number_real((double)(exact_real(&numbers->sum) / (long double)numbers->count) +
                        numbers->infinities);
}

static long double variance(const Readout *readout, Measurement *measurement, bool of_sample)
{
    const Numbers *numbers = numbers_of(readout, measurement);
    if (numbers && of_sample && numbers->count < 2)
        measurement->error = "the spread of a sample needs at least two values";
    if (!numbers || measurement->error || numbers->infinities != 0)
        return NAN;
    const long double count = (long double)numbers->count;
    return exact_scatter(&numbers->sum, &numbers->squares, numbers->count) /
           (count * (count - of_sample));
}

static void read_var_samp(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_real((double)variance(readout, measurement, true));
}

static void read_var_pop(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_real((double)variance(readout, measurement, false));
}

static void read_stddev_samp(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_real((double)sqrtl(variance(readout, measurement, true)));
}

static void read_stddev_pop(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_real((double)sqrtl(variance(readout, measurement, false)));
}

const Statistic statistic_min = {&number_accumulator, WANTS_EXTREMES, read_min};
const Statistic statistic_max = {&number_accumulator, WANTS_EXTREMES, read_max};
const Statistic statistic_sum = {&number_accumulator, WANTS_SUM, read_sum};
const Statistic statistic_avg = {&number_accumulator, WANTS_SUM, read_avg};
const Statistic statistic_var_samp = {&number_accumulator, WANTS_SQUARES, read_var_samp};
const Statistic statistic_var_pop = {&number_accumulator, WANTS_SQUARES, read_var_pop};
const Statistic statistic_stddev_samp = {&number_accumulator, WANTS_SQUARES, read_stddev_samp};
const Statistic statistic_stddev_pop = {&number_accumulator, WANTS_SQUARES, read_stddev_pop};
