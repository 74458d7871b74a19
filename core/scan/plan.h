/* What one pass computes. SQLite hands over each argument once; pickers narrow the rows down, each
 * from those of another; gauges tally what is left. Whatever rules have in common is there once. */
#pragma once

#include "core/base/map.h"
#include "core/metric/statistic.h"
#include "core/scan/scan.h"

/* The picker that has every row of the pass. */
enum { ALL_ROWS };

typedef struct Picker {
    size_t parent, argument;
    const ValueTests *tests; /* it drops the rows where the argument is missing; or if NULL, */
    int64_t wanted;          /* those where it is not this number */
} Picker;

typedef struct Station {
    Gauge gauge;
    size_t picker;
    LIST(size_t) arguments;
} Station;

/* Start with plan_init. */
typedef struct Plan {
    Arena *arena;
    Strings arguments;
    LIST(bool) needs_bytes; /* for each argument: whether more is asked than if it is empty */
    LIST(Picker) pickers;   /* parents come first */
    LIST(Station) stations;
    Map argument_keys, picker_keys, station_keys;
} Plan;

void plan_init(Plan *plan, Arena *arena);

/* Each gives a picker of those rows of `parent` for which the filter, or the condition, holds. */
size_t plan_filter(Plan *plan, size_t parent, const BoundFilter *filter);
size_t plan_condition(Plan *plan, size_t parent, const char *condition);

/* Gives a station that tallies `columns` in the rows of `picker` where none is missing. The gauge
 * has a key rule for each column, and its tests. */
size_t plan_station(Plan *plan, size_t picker, const Column *const *columns, const Gauge *gauge);

/* Whether the picker, or one before it, looks at the argument. */
bool plan_depends_on(const Plan *plan, size_t picker, size_t argument);
