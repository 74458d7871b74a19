/* What a run found. */
#pragma once

#include "core/bind/job.h"

/* In order of precedence: a monitor's status is the first that any of its rules has. */
typedef enum Status { STATUS_ERROR, STATUS_FAIL, STATUS_WARN, STATUS_PASS, STATUS_SKIP } Status;

typedef enum ExitStatus {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,
    EXIT_INVALID = 2,
    EXIT_ERRED = 3,
    EXIT_UNCHECKED = 4,
} ExitStatus;

/* A few rows, copied out of the database. */
typedef struct Sample {
    Strings columns;
    LIST(const Value *) rows; /* each has a value for every column */
} Sample;

/* One recorded value of a rule's metric. */
typedef struct TrendPoint {
    Instant trigger;
    double value;
    Status status;
} TrendPoint;

typedef struct Result {
    const Target *target;
    const Check *check;
    Status status;
    bool has_rows, has_value, has_measured, has_band;
    bool unchecked; /* skipped because the dataset filter matched nothing, which was not expected */
    int64_t rows;   /* after the filters */
    Number value;   /* what was judged */
    Number measured; /* the metric itself, which for a `change` rule is not the value */
    double band_low, band_high;
    const char *threshold;     /* the condition that decided, or all of them on a pass; or "" */
    Strings notes;             /* for an error or a skip, the first says why */
    const Sample *failed_rows; /* with collectFailedRows; else NULL */
    LIST(TrendPoint) trend;    /* earlier results, oldest first, if they were asked for */
} Result;

typedef struct Outcome {
    const Job *job;
    LIST(Result) results; /* one for each check, table by table */
} Outcome;

const char *status_name(Status status);

Status outcome_status(const Outcome *outcome);

/* The percentage that passed of the rules not skipped. False if there are none. */
bool outcome_score(const Outcome *outcome, double *score);

/* With `strict`, a warning counts as a failure. */
ExitStatus outcome_exit_status(const Outcome *outcome, bool strict);

/* Of two exit statuses, the one that takes precedence. */
ExitStatus exit_status_worse(ExitStatus a, ExitStatus b);
