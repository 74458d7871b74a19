/* One pass over rows on all of a snapshot's threads. SQLite finds the rows; sinks do the rest. */
#pragma once

#include "core/scan/scan.h"
#include "core/scan/taps.h"

/* How the rows are reached. */
typedef struct Route {
    /* Plain statements with these conditions, which no row meets twice. If there are none, slices
     * of the layout: */
    Strings conditions;
    const RowSet *within; /* only these cells; or NULL */
    bool is_exact;        /* no row outside them may be read, as the test would let it pass */
    const char *test;     /* or NULL */
} Route;

typedef enum Order {
    ORDER_ANY,
    ORDER_SCATTERED, /* slices from all over the table, so that any part is a sample */
    ORDER_TABLE,     /* on the caller's thread alone, for which one sink is enough */
} Order;

typedef struct Sweep {
    Route route;
    Strings arguments;  /* SQL for what the sinks get of each row */
    Sink *const *sinks; /* one for each of the snapshot's threads */
    Order order;
} Sweep;

typedef struct Failure {
    const char *message; /* NULL if nothing failed */
    bool is_general;     /* it would be the same with any other arguments and route */
} Failure;

Failure sweep_run(const Scan *scan, const Sweep *sweep);

/* For a short sweep on the side: with no progress and no pauses. */
Failure sweep_quietly(const Scan *scan, const Sweep *sweep);
