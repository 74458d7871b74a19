/* A rule with its placeholders filled in, its thresholds read and its SQL parsed. */
#pragma once

#include "core/filter/filter.h"
#include "core/metric/value_test.h"
#include "core/monitor/monitor.h"

typedef struct Threshold {
    const char *text; /* filled in, without "when": "< 5%" */
    Relation relation;
    Number low, high; /* `high` is for BETWEEN alone; durations are in seconds */
    unsigned changes; /* SchemaChanges */
} Threshold;

/* It holds if any of them does. */
typedef LIST(Threshold) Thresholds;

typedef enum OnEmpty { ON_EMPTY_UNSET, ON_EMPTY_SKIP, ON_EMPTY_EVALUATE } OnEmpty;

typedef struct ColumnType {
    const char *column, *type;
} ColumnType;

typedef struct BoundRule {
    const Rule *rule;
    size_t number;         /* in file order, from 1 */
    const char *name;      /* its own, or else the assertion */
    const char *identity;  /* or NULL */
    const char *assertion; /* filled in */
    const char *subject;   /* the assertion without its condition: "change for sum(n)" */
    const char *error;     /* the first of its errors; nothing below can then be relied on */

    Uses uses; /* of all that decides the measured value: not of the thresholds */

    const Metric *metric;
    Phrases columns; /* filled in and unquoted; each keeps its place */
    Number fraction; /* of a percentile */
    ValueTests tests;
    const Filter *filter, *condition, *query, *expression, *failed_rows_query; /* or NULL */
    const Phrase *parent;                                                      /* references */
    Phrases parent_columns;
    Strings required, forbidden;
    LIST(ColumnType) types;

    Baseline baseline;
    Thresholds assertion_holds, fail, warn, pass;
    OnEmpty on_empty; /* its own, or else the monitor's */
    bool is_high, collects_failed_rows;
} BoundRule;

/* The unit of the value that is judged, which for `change percent` is not the metric's. */
static inline Unit bound_rule_unit(const BoundRule *rule)
{
    return rule->baseline.percent ? UNIT_PERCENT : rule->metric->unit;
}
