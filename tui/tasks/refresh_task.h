/* What a refresh would do, found by reading alone; and the refresh itself. */
#pragma once

#include "core/refresh/refresh.h"
#include "tui/tasks/monitor_snapshot.h"
#include "tui/tasks/task.h"

/* What is known of a refresh so far. */
typedef struct Forecast {
    const Refresh *refresh; /* NULL until the end */
    const char *error;      /* why that has no figures */

    Sample read;
    bool is_counted, is_exact; /* the rows that one of the cleaning filters matches */
    int64_t matched, total;
    Sample matching;
} Forecast;

/* The parts of the extract to go by; the others are being typed, or have errors. */
typedef struct ForecastQuestion {
    bool query, pre_clean, expire;
    bool counts_expired; /* the first figure to come is expire's, not preClean's */
    bool counts_first;   /* and it comes before the rows read */
} ForecastQuestion;

Task *forecast_start(Worker *worker, const MonitorSnapshot *snapshot, ForecastQuestion question);

/* The answer, or else the latest news, lent until the next call. NULL before the first. */
const Forecast *forecast_so_far(Task *task);

typedef struct RefreshTask {
    Task task;
    MonitorSnapshot snapshot;
    RefreshOptions options;
    const Job *job;
    const Refresh *refresh;
    Diagnostics diagnostics;
} RefreshTask;

/* A dry run. */
RefreshTask *refresh_rehearse(Worker *worker, const MonitorSnapshot *snapshot, bool is_forced);

/* Carries out a dry run that is done, and that the user has agreed to. */
RefreshTask *refresh_carry_out(Worker *worker, const RefreshTask *rehearsal);
