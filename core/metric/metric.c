#include "core/metric/metric.h"

#include "core/base/text.h"
#include "core/metric/statistic.h"

enum {
    TAKES_FILTER = METRIC_KEY_FILTER,
    TAKES_MISSING = TAKES_FILTER | METRIC_KEY_MISSING,
    TAKES_EMPTY = TAKES_MISSING | METRIC_KEY_EMPTY,
    TAKES_VALIDITY = TAKES_MISSING | METRIC_KEY_VALIDITY,
    TAKES_REFERENCES = TAKES_MISSING | METRIC_KEY_REFERENCES,
    TAKES_CONDITION = TAKES_FILTER | METRIC_KEY_CONDITION,
};

#define OF_COLUMN(name, unit, statistic, summary)                                              \
    {                                                                                          \
        name, ARGUMENTS_COLUMN, unit, TAKES_MISSING, 0, CULPRITS_NONE, SOURCE_SCAN, statistic, \
            summary                                                                            \
    }

/* A count, and the same as a percentage of the rows. */
#define COUNT_AND_PERCENT(stem, arguments, takes, needs, culprits, statistic, summary)            \
    {                                                                                             \
        stem "_count", arguments,   UNIT_COUNT, takes,  needs,                                    \
        culprits,      SOURCE_SCAN, statistic,  summary},                                         \
    {                                                                                             \
        stem "_percent", arguments, UNIT_PERCENT, takes, needs, culprits, SOURCE_SCAN, statistic, \
            summary ", in percent"                                                                \
    }

const Metric metrics[] = {
    {"row_count", ARGUMENTS_NONE, UNIT_COUNT, TAKES_FILTER, 0, CULPRITS_NONE, SOURCE_SCAN,
     &statistic_rows, "rows after the filters"},
    COUNT_AND_PERCENT("missing", ARGUMENTS_COLUMN, TAKES_EMPTY, 0, CULPRITS_MISSING,
                      &statistic_missing, "NULL or empty values"),
    COUNT_AND_PERCENT("invalid", ARGUMENTS_COLUMN, TAKES_VALIDITY, METRIC_KEY_VALIDITY,
                      CULPRITS_INVALID, &statistic_invalid, "values that break a test"),
    {"valid_count", ARGUMENTS_COLUMN, UNIT_COUNT, TAKES_VALIDITY, METRIC_KEY_VALIDITY,
     CULPRITS_INVALID, SOURCE_SCAN, &statistic_valid, "values that meet every test"},
    COUNT_AND_PERCENT("duplicate", ARGUMENTS_COLUMNS, TAKES_MISSING, 0, CULPRITS_DUPLICATES,
                      &statistic_duplicates, "rows that repeat a value"),
    COUNT_AND_PERCENT("distinct", ARGUMENTS_COLUMNS, TAKES_MISSING, 0, CULPRITS_NONE,
                      &statistic_distinct, "different values"),
    COUNT_AND_PERCENT("orphan", ARGUMENTS_COLUMNS, TAKES_REFERENCES, METRIC_KEY_REFERENCES,
                      CULPRITS_ORPHANS, &statistic_orphans, "rows with no match in another table"),
    COUNT_AND_PERCENT("failed", ARGUMENTS_NONE, TAKES_CONDITION, METRIC_KEY_CONDITION,
                      CULPRITS_CONDITION, &statistic_rows, "rows that meet a condition"),
    OF_COLUMN("freshness", UNIT_SECONDS, &statistic_freshness, "age of the newest date"),
    OF_COLUMN("min", UNIT_NUMBER, &statistic_min, "smallest number"),
    OF_COLUMN("max", UNIT_NUMBER, &statistic_max, "largest number"),
    OF_COLUMN("sum", UNIT_NUMBER, &statistic_sum, "total"),
    OF_COLUMN("avg", UNIT_NUMBER, &statistic_avg, "mean"),
    OF_COLUMN("median", UNIT_NUMBER, &statistic_median, "middle number"),
    {"percentile", ARGUMENTS_COLUMN_AND_FRACTION, UNIT_NUMBER, TAKES_MISSING, 0, CULPRITS_NONE,
     SOURCE_SCAN, &statistic_percentile, "number at a rank, such as 0.95"},
    OF_COLUMN("stddev", UNIT_NUMBER, &statistic_stddev_samp, "standard deviation of a sample"),
    OF_COLUMN("stddev_samp", UNIT_NUMBER, &statistic_stddev_samp, "the same as stddev"),
    OF_COLUMN("stddev_pop", UNIT_NUMBER, &statistic_stddev_pop,
              "standard deviation of a population"),
    OF_COLUMN("variance", UNIT_NUMBER, &statistic_var_samp, "variance of a sample"),
    OF_COLUMN("var_samp", UNIT_NUMBER, &statistic_var_samp, "the same as variance"),
    OF_COLUMN("var_pop", UNIT_NUMBER, &statistic_var_pop, "variance of a population"),
    OF_COLUMN("min_length", UNIT_COUNT, &statistic_min_length, "characters in the shortest value"),
    OF_COLUMN("max_length", UNIT_COUNT, &statistic_max_length, "characters in the longest value"),
    OF_COLUMN("avg_length", UNIT_NUMBER, &statistic_avg_length, "mean number of characters"),
    {"table_size", ARGUMENTS_NONE, UNIT_BYTES, 0, 0, CULPRITS_NONE, SOURCE_PAGES, NULL,
     "bytes of the whole table"},
    {"schema", ARGUMENTS_NONE, UNIT_NONE, METRIC_KEY_SCHEMA, METRIC_KEY_SCHEMA, CULPRITS_NONE,
     SOURCE_SCHEMA, NULL, "columns that must or must not be there"},
};

const size_t metric_count = COUNT_OF(metrics);

const Metric custom_metric = {"custom",
                              ARGUMENTS_NONE,
                              UNIT_NUMBER,
                              TAKES_FILTER | METRIC_KEY_DEFINITION,
                              METRIC_KEY_DEFINITION,
                              CULPRITS_NONE,
                              SOURCE_SQL,
                              NULL,
                              "your own query or expression"};

const Metric *metric_find(const char *name)
{
    for (size_t i = 0; i < metric_count; i++)
        if (text_same_name(metrics[i].name, name))
            return &metrics[i];
    return NULL;
}
