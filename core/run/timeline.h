/* What the history holds of a monitor and its rules. Only measurements are recorded, so a rule's
 * past verdicts are those that it would give as it stands now. */
#pragma once

#include "core/run/baseline.h"

typedef struct TimelineEntry {
    Instant trigger;
    Result result; /* an anomaly rule's has its value also while it is skipped */
} TimelineEntry;

typedef struct Timeline {
    const Target *target;
    const Check *check;
    LIST(TimelineEntry) entries; /* oldest first */
} Timeline;

typedef LIST(Timeline) Timelines;

/* The last `limit` results, or all for 0, that could be a baseline for `now`. With NULL, the
 * last of all. */
Timeline timeline_before(Arena *arena, const Past *past, const Target *target, const Check *check,
                         const Record *now, size_t limit);

/* One for each check of the job, table by table. The database is not opened. */
Timelines timelines_of_job(Arena *arena, History *history, const Job *job, size_t limit);

/* The metric's own value for each entry; NAN for a schema. */
const double *timeline_measurements(Arena *arena, const Timeline *timeline);

/* A monitor's last runs, as they went at the time. */
typedef struct Standing {
    RunRecords runs; /* oldest first; none if it has never run */
    Status status;   /* of the last */
    double *scores;  /* one for each run; NAN where there was none */
} Standing;

Standing standing_of_monitor(Arena *arena, History *history, const char *path, size_t limit);

/* The status of a recorded run. */
Status run_record_status(const RunRecord *run);
