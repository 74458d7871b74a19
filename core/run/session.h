/* Open databases, and what is remembered of each. */
#pragma once

#include "core/run/memo.h"
#include "core/run/run.h"

typedef struct Session {
    Arena *arena; /* its own */
    Connection *connection;
    Snapshot *snapshot;
    Memo *memo;
} Session;

/* Start with pool_new. */
typedef struct Pool {
    Arena *arena;
    Connection *borrowed; /* if set, it stands for every database */
    bool is_live;         /* it serves an editor: scans yield to writers, and are remembered */
    LIST(Session) sessions;
} Pool;

/* Its connections close with the arena. */
Pool *pool_new(Arena *arena);

/* As run_job, with connections from the pool. */
Outcome *run_job_in(Arena *arena, Job *job, Pool *pool, const RunOptions *options,
                    Diagnostics *diagnostics);

/* One piece of work on one database, inside a snapshot. */
typedef struct Visit {
    Arena *arena;
    const RunOptions *options;
    Diagnostics *diagnostics;
    Connection *connection;
    Snapshot *snapshot;
    Memo *memo;
    bool is_live;
    int64_t version; /* at the beginning */
} Visit;

/* For a visit that has its arena, options and diagnostics. Opens the database if need be, and takes
 * a snapshot. Gives NULL, or why it cannot; visit_end is then not needed. */
const char *visit_begin(Visit *visit, Pool *pool, const Target *target, const Zone *zone);
void visit_end(const Visit *visit);

/* In bytes, with the default filled in. */
size_t visit_memory_limit(const Visit *visit);

/* Whether others wrote during a pause, so that the figures mix two states of the data. */
bool visit_was_disturbed(const Visit *visit);

#define DISTURBED_NOTE "approximate, because the database was being written to"

/* Resolves the target unless that was done. Gives its error, or NULL. */
const char *visit_resolve(const Visit *visit, Target *target);

/* For a target that has its table. */
Scan visit_scan(const Visit *visit, const Target *target);

/* The memo's key for all the rows of the target's table. */
const char *visit_table_key(const Visit *visit, const Target *target);

/* Looks at the data that the filter, if any, reads as numbers or dates. Gives an error or NULL. */
const char *visit_probe(const Visit *visit, const BoundFilter *filter, Strings *notes);
