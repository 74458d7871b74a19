/* Jobs from the text of a monitor, as if it were m.yaml in the test's folder. */
#pragma once

#include "core/bind/job.h"
#include "tests/support/testing.h"

typedef struct JobSetup {
    const char *monitor;
    const char *at;           /* the trigger time; by default 2025-06-15T08:00:00Z */
    const char *database;     /* as --db */
    const char *variables[8]; /* NAME=VALUE */
    Diagnostics *diagnostics; /* if NULL, an error fails the test */
} JobSetup;

/* job_from(text), or job_from(text, .at = "2025-01-01", .variables = {"N=5"}) */
#define job_from(...) job_set_up(&(JobSetup){.monitor = __VA_ARGS__})
Job *job_set_up(const JobSetup *setup);

/* A monitor of the table t in data.db. `filter` may be NULL; `rules` is a YAML list. */
const char *monitor_of_t(const char *filter, const char *rules);

/* One on each line: "3:5: error: message". */
const char *diagnostics_listed(const Diagnostics *diagnostics);
