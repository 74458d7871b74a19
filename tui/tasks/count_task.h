/* Counting the rows that a dataset's filter, and perhaps a rule's, match in one table. */
#pragma once

#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/sample_copy.h"
#include "tui/tasks/task.h"

typedef struct Count {
    Preview preview; /* without its sample */
    Sample rows;     /* it has no columns until they are known */
} Count;

typedef struct CountQuestion {
    size_t target;
    size_t rule; /* its number, or 0 for the dataset's filter alone */
    size_t sample_size;
} CountQuestion;

Task *count_start(Worker *worker, const MonitorSnapshot *snapshot, CountQuestion question);

/* The answer, or else the latest estimate, lent until the next call. NULL before the first. */
const Count *count_so_far(Task *task);
