#include "core/metric/metric.h"

#include "core/base/text.h"
#include "core/metric/statistic.h"

/* counts.c */
extern const Statistic statistic_missing, statistic_invalid, statistic_valid;
/* keys.c */
extern const Statistic statistic_distinct, statistic_duplicates;
/* numbers.c */
extern const Statistic statistic_min, statistic_max, statistic_sum, statistic_avg,
    statistic_var_samp, statistic_var_pop, statistic_stddev_samp, statistic_stddev_pop;
/* ranks.c */
extern const Statistic statistic_median, statistic_percentile;
/* lengths.c */
extern const Statistic statistic_min_length, statistic_max_length, statistic_avg_length;
/* freshness.c */
extern const Statistic statistic_freshness;

enum { COLUMN_KEYS = METRIC_KEY_FILTER | METRIC_KEY_MISSING };

/* Each of these goes on with a row that has its name, summary, unit and statistic. */
#define OF_COLUMN .arguments = ARGUMENTS_COLUMN, .takes = COLUMN_KEYS
#define OF_KEY .arguments = ARGUMENTS_COLUMNS, .takes = COLUMN_KEYS
#define NEEDING(key, others) .takes = (others) | METRIC_KEY_##key, .needs = METRIC_KEY_##key
#define BY_VALIDITY \
    .arguments = ARGUMENTS_COLUMN, NEEDING(VALIDITY, COLUMN_KEYS), .culprits = CULPRITS_INVALID

// clang-format off
#define COUNT_AND_PERCENT(stem, summary, ...)          \
    {stem "_count", summary, UNIT_COUNT, __VA_ARGS__}, \
    {stem "_percent", summary ", in percent", UNIT_PERCENT, __VA_ARGS__}

const Metric metrics[] = {
    {"row_count", "rows after the filters", UNIT_COUNT, &statistic_rows, .takes = METRIC_KEY_FILTER},
    COUNT_AND_PERCENT("missing", "NULL or empty values", &statistic_missing,
                      .arguments = ARGUMENTS_COLUMN, .takes = COLUMN_KEYS | METRIC_KEY_EMPTY,
                      .culprits = CULPRITS_MISSING),
    COUNT_AND_PERCENT("invalid", "values that break a test", &statistic_invalid, BY_VALIDITY),
    {"valid_count", "values that meet every test", UNIT_COUNT, &statistic_valid, BY_VALIDITY},
    COUNT_AND_PERCENT("duplicate", "rows that repeat a value", &statistic_duplicates, OF_KEY,
                      .culprits = CULPRITS_DUPLICATES),
    COUNT_AND_PERCENT("distinct", "different values", &statistic_distinct, OF_KEY),
    COUNT_AND_PERCENT("orphan", "rows with no match in another table", &statistic_orphans,
                      .arguments = ARGUMENTS_COLUMNS, NEEDING(REFERENCES, COLUMN_KEYS),
                      .culprits = CULPRITS_ORPHANS),
    COUNT_AND_PERCENT("failed", "rows that meet a condition", &statistic_rows,
                      NEEDING(CONDITION, METRIC_KEY_FILTER), .culprits = CULPRITS_CONDITION),
    {"freshness", "age of the newest date", UNIT_SECONDS, &statistic_freshness, OF_COLUMN},
    {"min", "smallest number", UNIT_NUMBER, &statistic_min, OF_COLUMN},
    {"max", "largest number", UNIT_NUMBER, &statistic_max, OF_COLUMN},
    {"sum", "total", UNIT_NUMBER, &statistic_sum, OF_COLUMN},
    {"avg", "mean", UNIT_NUMBER, &statistic_avg, OF_COLUMN},
    {"median", "middle number", UNIT_NUMBER, &statistic_median, OF_COLUMN},
    {"percentile", "number at a rank, such as 0.95", UNIT_NUMBER, &statistic_percentile,
     .arguments = ARGUMENTS_COLUMN_AND_FRACTION, .takes = COLUMN_KEYS},
    {"stddev", "standard deviation of a sample", UNIT_NUMBER, &statistic_stddev_samp, OF_COLUMN},
    {"stddev_samp", "the same as stddev", UNIT_NUMBER, &statistic_stddev_samp, OF_COLUMN},
    {"stddev_pop", "standard deviation of a population", UNIT_NUMBER, &statistic_stddev_pop,
     OF_COLUMN},
    {"variance", "variance of a sample", UNIT_NUMBER, &statistic_var_samp, OF_COLUMN},
    {"var_samp", "the same as variance", UNIT_NUMBER, &statistic_var_samp, OF_COLUMN},
    {"var_pop", "variance of a population", UNIT_NUMBER, &statistic_var_pop, OF_COLUMN},
    {"min_length", "characters in the shortest value", UNIT_COUNT, &statistic_min_length,
     OF_COLUMN},
    {"max_length", "characters in the longest value", UNIT_COUNT, &statistic_max_length, OF_COLUMN},
    {"avg_length", "mean number of characters", UNIT_NUMBER, &statistic_avg_length, OF_COLUMN},
    {"table_size", "bytes of the whole table", UNIT_BYTES, .source = SOURCE_PAGES},
    {"schema", "columns that must or must not be there", UNIT_NONE, .source = SOURCE_SCHEMA,
     NEEDING(SCHEMA, 0)},
};
// clang-format on

const size_t metric_count = COUNT_OF(metrics);

const Metric custom_metric = {"custom", "your own query or expression", UNIT_NUMBER,
                              .source = SOURCE_SQL, NEEDING(DEFINITION, METRIC_KEY_FILTER)};

const Metric *metric_find(const char *name)
{
    for (size_t i = 0; i < metric_count; i++)
        if (text_same_name(metrics[i].name, name))
            return &metrics[i];
    return NULL;
}
