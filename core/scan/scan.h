/* What every part of a scan works with. */
#pragma once

#include "core/base/progress.h"
#include "core/bind/job.h"
#include "core/scan/layout.h"
#include "core/scan/snapshot.h"

/* One table in one snapshot. */
typedef struct Scan {
    Arena *arena;
    Snapshot *snapshot;
    const Table *table;
    const char *from;     /* the table and its alias, as after FROM */
    const Layout *layout; /* NULL if the table cannot be shared out by rowid */
    Progress *progress;
    bool yields; /* pauses now and then for writers, which may change the snapshot's version */
} Scan;

/* The rows for which all the terms hold. Zeroed, it is every row. */
typedef struct Selection {
    LIST(FilterTerm) terms;
    LIST(DateWindow) windows;
    const char *sql, *test; /* the terms together, as in BoundFilter; NULL if there are none */
    const RowSet *within;   /* where the rows are known to lie; or NULL */
} Selection;

/* Accepts a NULL filter. */
void selection_add(Arena *arena, Selection *selection, const BoundFilter *filter);

/* For a condition of dqmon's own, which no index is tried for. */
void selection_add_condition(Arena *arena, Selection *selection, const char *sql);

/* The rows for the first `count` terms. */
Selection selection_prefix(Arena *arena, const Selection *selection, size_t count);

/* SQL for how many of the terms hold before the first that does not. */
const char *terms_passed_sql(Arena *arena, const FilterTerm *terms, size_t count);

/* For a short look at a table: on one thread, with no layout and no lock of its own. */
Scan scan_alone(Arena *arena, Connection *connection, const Table *table);

Connection *scan_connection(const Scan *scan);

/* Counts all the rows from the table's pages. Gives NULL, or why it cannot. */
const char *scan_count_all(const Scan *scan, int64_t *rows);
