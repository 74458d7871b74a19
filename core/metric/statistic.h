/* How a scan computes a metric. An accumulator gathers values into a tally on each thread; the
 * tallies are merged, and statistics are read from the result. */
#pragma once

#include "core/db/catalog.h"
#include "core/metric/key_set.h"
#include "core/metric/measurement.h"
#include "core/metric/metric.h"
#include "core/metric/value_test.h"

typedef struct Accumulator Accumulator;

/* How a column's values are told apart. */
typedef struct KeyRule {
    Collation collation;
    bool reads_numbers; /* '7' is the same key as 7 */
} KeyRule;

/* What to tally. Rules that need the same share one, as do the threads. */
typedef struct Gauge {
    const Accumulator *accumulator;
    unsigned wants; /* those of all its statistics */
    const char *column_name;
    LIST(KeyRule) key_rules; /* one for each column */
    const ValueTests *tests;
    const Zone *zone;
    Instant trigger;
    Budget *budget;
    KeySetShape key_shape;
} Gauge;

/* The first member of each accumulator's state, the rest of which starts zeroed. */
typedef struct Tally {
    const Gauge *gauge;
    int64_t count;  /* the rows it was given */
    bool undecided; /* a regex ran into its match limit */
} Tally;

#define UNDECIDED_MESSAGE "a regex took too many steps on one value; make it simpler"

enum { LARGEST_BATCH = 256 };

/* Some rows that passed the filters and have none of the gauge's columns missing. */
typedef struct Batch {
    const Value *const *columns;
    const uint16_t *rows; /* indices into each column */
    size_t count;
} Batch;

struct Accumulator {
    size_t size;
    void (*add)(Tally *tally, const Batch *batch); /* each of these may be NULL */
    void (*merge)(Tally *into, Tally *from);
    void (*release)(Tally *tally);
};

typedef struct Readout {
    Arena *arena;
    Tally *tally;
    Number fraction;     /* for a percentile */
    const Tally *parent; /* for orphans: the tally of statistic_parent_keys */
} Readout;

struct Statistic {
    const Accumulator *accumulator;
    unsigned wants; /* optional work that it needs of the accumulator */
    /* Sets the value or the error of a measurement that has its rows. */
    void (*read)(const Readout *readout, Measurement *measurement);
};

/* Those that the scan itself needs. The others are known to the table in metric.c alone. */
extern const Statistic statistic_rows, statistic_orphans, statistic_parent_keys;
