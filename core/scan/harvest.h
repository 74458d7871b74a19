/* Carrying a plan out: each thread gathers rows into batches, and runs the pickers and accumulators
 * over a batch at a time. */
#pragma once

#include "core/scan/plan.h"
#include "core/scan/sweep.h"

typedef struct Picked {
    int64_t rows;
    int64_t highest; /* of the argument of a picker that wants a number */
    bool undecided;  /* as in Tally */
} Picked;

typedef struct Harvest {
    Failure failure;
    Picked *picked;  /* for each picker */
    Tally **tallies; /* for each station */
} Harvest;

/* The harvest lasts as long as `arena`, and the plan must too. */
Harvest harvest_run(Arena *arena, const Scan *scan, const Plan *plan, const Route *route);
