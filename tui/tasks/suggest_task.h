/* Suggesting rules for one of a monitor's tables. */
#pragma once

#include "core/suggest/suggest.h"
#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/task.h"

typedef struct SuggestTask {
    Task task;
    MonitorSnapshot snapshot;
    size_t target;
    Advice advice;
} SuggestTask;

SuggestTask *suggest_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target);
