/* The table of metrics. It drives parsing, validation, forms, completion and the scan. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What stands in the parentheses. */
typedef enum MetricArguments {
    ARGUMENTS_NONE,
    ARGUMENTS_COLUMN,
    ARGUMENTS_COLUMNS,
    ARGUMENTS_COLUMN_AND_FRACTION,
} MetricArguments;

typedef enum Unit {
    UNIT_NONE,
    UNIT_COUNT,
    UNIT_PERCENT,
    UNIT_NUMBER,
    UNIT_SECONDS,
    UNIT_BYTES
} Unit;

/* The keys of a rule that only some metrics take. */
typedef enum MetricKey {
    METRIC_KEY_FILTER = 1 << 0,     /* filter, onEmpty */
    METRIC_KEY_MISSING = 1 << 1,    /* missing: values, regex */
    METRIC_KEY_EMPTY = 1 << 2,      /* missing: empty */
    METRIC_KEY_VALIDITY = 1 << 3,   /* valid, invalid */
    METRIC_KEY_REFERENCES = 1 << 4, /* references */
    METRIC_KEY_CONDITION = 1 << 5,  /* condition */
    METRIC_KEY_SCHEMA = 1 << 6,     /* required, forbidden, types */
    METRIC_KEY_DEFINITION = 1 << 7, /* a key with the metric's own name: query, expression */
} MetricKey;

typedef enum MetricSource { SOURCE_SCAN, SOURCE_SQL, SOURCE_PAGES, SOURCE_SCHEMA } MetricSource;

/* Which rows are behind a failure. */
typedef enum Culprits {
    CULPRITS_NONE,
    CULPRITS_MISSING,
    CULPRITS_INVALID,
    CULPRITS_DUPLICATES,
    CULPRITS_ORPHANS,
    CULPRITS_CONDITION,
} Culprits;

/* One figure that a scan can give; see statistic.h. */
typedef struct Statistic Statistic;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order in which a row reads
typedef struct Metric {
    const char *name, *summary;
    Unit unit;
    const Statistic *statistic; /* for SOURCE_SCAN */
    MetricSource source;
    MetricArguments arguments;
    unsigned takes; /* MetricKeys */
    unsigned needs; /* the MetricKey, if any, that must be given */
    Culprits culprits;
} Metric;

extern const Metric metrics[];
extern const size_t metric_count;

/* Stands for every name that a rule defines for itself. */
extern const Metric custom_metric;

/* Ignores case. NULL if no built-in metric has that name. */
const Metric *metric_find(const char *name);
