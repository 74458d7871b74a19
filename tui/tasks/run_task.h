/* A run of the whole monitor, in one snapshot, and the rows behind one of its results. */
#pragma once

#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/sample_copy.h"
#include "tui/tasks/task.h"

typedef struct RunTask {
    Task task;
    MonitorSnapshot snapshot;
    const Outcome *outcome;
} RunTask;

RunTask *run_start(Worker *worker, const MonitorSnapshot *snapshot);

typedef struct FailedRowsTask {
    Task task;
    MonitorSnapshot snapshot;
    size_t target, rule, limit;
    const char *error; /* why there are none */
    int64_t total;
    Sample rows;
} FailedRowsTask;

/* `rule` is the number of an enabled rule of that target. */
FailedRowsTask *failed_rows_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target,
                                  size_t rule, size_t limit);
