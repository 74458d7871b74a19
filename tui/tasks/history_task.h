/* Reading the history, which a run that is recording may keep locked for a while. */
#pragma once

#include "core/run/timeline.h"
#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/task.h"

typedef struct StandingsTask {
    Task task;
    Strings paths;
    size_t limit;

    const Standing *standings; /* one for each path; NULL if the history cannot be read */
} StandingsTask;

typedef struct TimelineTask {
    Task task;
    MonitorSnapshot snapshot;
    size_t target, rule, limit;

    const char *error;
    Timeline timeline;
    const Zone *zone;
    bool can_backfill;
} TimelineTask;

/* The last `limit` runs of each of the monitors. */
StandingsTask *standings_task_start(Worker *worker, const Strings *paths, size_t limit);

/* The last `limit` results of the enabled rule with that number. */
TimelineTask *timeline_task_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target,
                                  size_t rule, size_t limit);
