/* The history file. All that is done between opening and closing it is one transaction. */
#pragma once

#include "core/history/series.h"

typedef struct History History;

typedef enum HistoryAccess {
    HISTORY_READ,  /* a file that does not exist reads as empty, and is not created */
    HISTORY_WRITE, /* others who would write wait until it is closed */
} HistoryAccess;

/* What was measured at one trigger time: a number, or a table's schema. */
typedef struct Record {
    Instant trigger;
    Slice slice;
    Value value; /* an integer or a real; a blob for a schema */
} Record;

typedef LIST(Record) Records;

typedef struct RecordQuery {
    const SeriesKey *series;
    Instant from, before;
    Slice except; /* leaves out the record with this slice */
    bool schemas; /* in place of numbers */
    size_t limit; /* the newest so many; 0 for all */
} RecordQuery;

/* How one run of a whole monitor went. */
typedef struct RunRecord {
    Instant trigger;
    const char *status;
    double score;    /* NAN if there was none */
    bool backfilled; /* such a run never replaces one that really took place */
} RunRecord;

typedef LIST(RunRecord) RunRecords;

/* Always gives a history. After a failure, here or later, it reads as empty and takes nothing.
 * A NULL `path`, as for a user with no home, is a file that does not exist and cannot be made. */
History *history_open(Arena *arena, const char *path, HistoryAccess access, const Cancel *cancel);

/* Keeps all that was added, or none of it. Gives NULL, or the first failure with its path, cause
 * and remedy. */
const char *history_close(History *history);

/* Oldest first. */
Records history_records(Arena *arena, History *history, RecordQuery query);

/* Replaces any record of the series with the same trigger time or slice. */
void history_add_record(History *history, const SeriesKey *series, const Record *record);

/* The newest runs of the monitor with that real path, oldest first. */
RunRecords history_runs(Arena *arena, History *history, const char *monitor, size_t limit);

void history_add_run(History *history, const char *monitor, const RunRecord *run);
