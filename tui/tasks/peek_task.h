/* A quick look at one column: its commonest values, and its newest instant. */
#pragma once

#include "core/run/peek.h"
#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/task.h"

typedef struct PeekTask {
    Task task;
    MonitorSnapshot snapshot;
    size_t target; /* whose database it is in */
    const char *schema, *table, *column;
    Peek peek;
} PeekTask;

PeekTask *peek_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target,
                     const Table *table, const Column *column);
