/* A monitor's text and inputs: all that a task needs to make a job of its own. */
#pragma once

#include "core/bind/job.h"

typedef struct MonitorSnapshot {
    const char *path, *text;
    Inputs inputs;
} MonitorSnapshot;

/* A copy that shares nothing, for another thread. */
MonitorSnapshot snapshot_copy(Arena *arena, const MonitorSnapshot *snapshot);

/* Both borrow the snapshot's text. In the job, the parts that have errors are marked. */
const Monitor *snapshot_monitor(Arena *arena, const MonitorSnapshot *snapshot,
                                Diagnostics *diagnostics);
Job *snapshot_job(Arena *arena, const MonitorSnapshot *snapshot);

/* The check of the rule with that number. NULL if the target has none, as for a disabled rule. */
const Check *target_check(const Target *target, size_t rule);
