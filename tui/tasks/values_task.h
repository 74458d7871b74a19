/* The live value and verdict of every rule. They are filed under all that they depend on, so that
 * after an edit those that still hold are found, and no others. */
#pragma once

#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/task.h"

typedef struct LiveValue {
    size_t target, rule;
    Status status;
    const char *figure; /* "" if there is no value */
    const char *note;   /* or NULL */
} LiveValue;

Task *values_start(Worker *worker, const MonitorSnapshot *snapshot);

/* These three are for a task that is done, or NULL. */

/* The value of a rule of any job; NULL if the task measured nothing just like it. */
const LiveValue *values_find(const Task *task, const Job *job, const Target *target,
                             const BoundRule *rule);

/* By its place in the task's own job. */
const LiveValue *values_at(const Task *task, size_t target, size_t rule);

/* The rows that the target's filter matches; NULL if that is not known. */
const int64_t *values_find_rows(const Task *task, const Job *job, const Target *target);
