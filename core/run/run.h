/* Measuring a job's rules and judging them. */
#pragma once

#include "core/base/progress.h"
#include "core/run/outcome.h"

/* Zeroed, it gives the defaults. */
typedef struct RunOptions {
    unsigned jobs;       /* threads; 0 for one a core */
    size_t memory_limit; /* bytes; 0 for 1 GiB */
    const Cancel *cancel;
    Progress *progress;
    const char *history; /* the file to read baselines from; NULL for none */
    bool records;        /* and to add the results to */
    bool wants_trends;
} RunOptions;

/* Runs every check, reading each database in one snapshot. The job must be fresh from job_bind.
 * Whatever goes wrong, a cancellation too, is an error in the results that it touches. */
Outcome *run_job(Arena *arena, Job *job, const RunOptions *options, Diagnostics *diagnostics);

/* The same on the caller's connection, inside its transaction, on one thread. */
Outcome *run_job_on(Arena *arena, Job *job, Connection *connection, const RunOptions *options,
                    Diagnostics *diagnostics);

/* Runs one monitor's jobs, each bound at another trigger time, oldest first. It reads each table
 * about once for all of them. `outcomes` gets one for each job. */
void run_series(Arena *arena, Job *const *jobs, size_t count, const RunOptions *options,
                Outcome **outcomes, Diagnostics *diagnostics);
