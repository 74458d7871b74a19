/* Running a monitor at past trigger times, to give its rules a history. */
#pragma once

#include "core/run/run.h"

enum { BACKFILL_MAX_RUNS = 10000 };

typedef LIST(Instant) Instants;

typedef struct BackfillPeriod {
    const Phrase *from, *to;
    const Phrase *every; /* NULL for one day */
} BackfillPeriod;

/* The period's trigger times, oldest first, in steps on the wall clock of `zone`. None, with a
 * diagnostic, if it is malformed, has too many or goes beyond `now`. */
Instants backfill_times(Arena *arena, const BackfillPeriod *period, const Zone *zone, Instant now,
                        Diagnostics *diagnostics);

/* How one check fared over all the runs. */
typedef struct BackfillTally {
    const Target *target;
    const Check *check;
    bool left_out;    /* no filter of its depends on the trigger time, so its past is unknown */
    bool looks_ahead; /* its filters set no latest date, so they match rows that came later */
    size_t recorded;
    size_t statuses[STATUS_SKIP + 1];
    const char *error; /* the first, with its trigger time */
} BackfillTally;

typedef struct Backfill {
    const Job *job;
    Instants times;
    size_t runs;                 /* those that took place, which are the first so many */
    LIST(BackfillTally) tallies; /* one for each check of the job, table by table */
} Backfill;

/* Binds the job's monitor anew with `inputs` at each of the times, runs it and records the results.
 * Whatever stops it short gets an error; what was recorded until then stays. */
const Backfill *backfill_run(Arena *arena, const Job *job, const Inputs *inputs, Instants times,
                             const RunOptions *options, Diagnostics *diagnostics);
