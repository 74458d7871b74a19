/* Rows, and missing and invalid values. */
#include "core/metric/statistic.h"

static const Accumulator counter = {.size = sizeof(Tally)};

static void read_rows(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_integer(readout->tally->count);
}

static void read_missing(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_integer(measurement->rows - readout->tally->count);
}

const Statistic statistic_rows = {&counter, 0, read_rows};
const Statistic statistic_missing = {&counter, 0, read_missing};

typedef struct Validity {
    Tally tally;
    int64_t invalid;
} Validity;

static void add_validity(Tally *tally, const Batch *batch)
{
    Validity *validity = (Validity *)tally;
    for (size_t i = 0; i < batch->count && !tally->undecided; i++) {
        const Answer answer =
            value_is_invalid(tally->gauge->tests, &batch->columns[0][batch->rows[i]]);
        validity->invalid += answer == ANSWER_YES;
        tally->undecided = answer == ANSWER_UNDECIDED;
    }
}

static void merge_validity(Tally *into, Tally *from)
{
    ((Validity *)into)->invalid += ((Validity *)from)->invalid;
}

static const Accumulator validator = {sizeof(Validity), add_validity, merge_validity, NULL};

static void read_invalid(const Readout *readout, Measurement *measurement)
{
    measurement->value = number_integer(((const Validity *)readout->tally)->invalid);
}

static void read_valid(const Readout *readout, Measurement *measurement)
{
    const Validity *validity = (const Validity *)readout->tally;
    measurement->value = number_integer(validity->tally.count - validity->invalid);
}

const Statistic statistic_invalid = {&validator, 0, read_invalid};
const Statistic statistic_valid = {&validator, 0, read_valid};
