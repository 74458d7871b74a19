/* Cleaning a monitor's table and filling it from its source: all of it, or nothing. */
#pragma once

#include "core/run/run.h"

typedef struct RefreshFigures {
    int64_t before, after;     /* rows in the whole table */
    int64_t read;              /* rows that the query gave */
    int64_t inserted, updated; /* keys; with no key, every row read is inserted */
    int64_t deleted;           /* the sum of the next three */
    int64_t cleaned;           /* by preClean, but not by expire */
    int64_t expired;
    int64_t duplicates; /* further stored rows of a key that was read */
    int64_t lost;       /* of the cleaned, those that do not come back */
} RefreshFigures;

/* What looks like a loss, and stops a refresh that is not forced. */
typedef enum Guard { GUARD_HALF, GUARD_NOTHING_READ, GUARD_COLUMN, GUARD_DOUBLING } Guard;

typedef struct Objection {
    Guard guard;
    const char *message;
    bool is_overruled;
} Objection;

/* The table is as before, unless it says otherwise. */
typedef enum RefreshEnd {
    REFRESH_FAILED,    /* with an error in the diagnostics */
    REFRESH_REFUSED,   /* by the objections */
    REFRESH_UNDONE,    /* by a High rule */
    REFRESH_OUTGROWN,  /* it came to more than was confirmed */
    REFRESH_POSSIBLE,  /* a dry run, or a forecast, found nothing in the way */
    REFRESH_APPLIED,   /* the table is as after */
    REFRESH_UNCERTAIN, /* the disk failed during the commit: wholly as before, or wholly as after */
} RefreshEnd;

typedef struct Refresh {
    RefreshEnd end;
    const char *table;
    bool creates_table;
    /* It got so far, and the table did not reject the changes. The figures and the samples then
     * say what was done, or else what would have been. */
    bool has_figures;
    RefreshFigures figures;
    LIST(Objection) objections;
    Strings notes;
    Sample read;            /* the first rows of the query */
    Sample deleted;         /* lost rows first; a first column gives each row's fate */
    const Outcome *outcome; /* of the rules on the refreshed table; NULL if they did not run */
} Refresh;

/* Embed it as the first member of whatever listens. */
typedef struct ReadListener ReadListener;
struct ReadListener {
    /* Lends the sample of rows read as soon as it is full, while the query goes on. */
    void (*sampled)(ReadListener *listener, const Sample *read);
};

typedef struct RefreshOptions {
    RunOptions run; /* `records` holds only for a refresh that is applied */
    bool is_dry;    /* do all of it, and then roll it back */
    bool is_forced;
    size_t sample_size;
    /* A dry run that the user has agreed to, or NULL. Clearly larger figures, or a further
     * objection, then end in REFRESH_OUTGROWN. */
    const Refresh *confirmed;
    ReadListener *listener; /* or NULL */
} RefreshOptions;

/* Why the monitor is not one that can be refreshed, or NULL. */
const char *refresh_obstacle(const Job *job);

/* Holds the extract against the schemas, reading no rows. There must be no obstacle, and the target
 * must have been resolved on `destination`. Either connection may be NULL. */
void refresh_vet(Arena *arena, const Job *job, Connection *destination, Connection *source,
                 Diagnostics *diagnostics);

/* The same on connections of its own. False after errors. */
bool refresh_check(const Job *job, const Cancel *cancel, Diagnostics *diagnostics);

/* The extract's own, or else the table's database. There must be no obstacle. */
const Database *refresh_source(const Job *job);

/* Refreshes in one transaction, and holds no lock afterwards. The job must have been bound without
 * errors; it is left as it is, so that a dry run and the real one share a trigger time. */
const Refresh *refresh_run(Arena *arena, const Job *job, const RefreshOptions *options,
                           Diagnostics *diagnostics);

/* The figures and samples, found by reading alone. Constraints, triggers, rules and GUARD_DOUBLING
 * are not tried. A part of the extract that has errors is left out. It fails rather than keep a
 * writer waiting for long. */
const Refresh *refresh_forecast(Arena *arena, const Job *job, const RefreshOptions *options,
                                Diagnostics *diagnostics);

/* Whether the result keeps a refresh from being committed. */
bool result_undoes_refresh(const Result *result);

ExitStatus refresh_exit_status(const Refresh *refresh, bool strict);
