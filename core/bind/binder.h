/* What the parts of job_bind share. */
#pragma once

#include "core/base/map.h"
#include "core/bind/job.h"
#include "core/monitor/config.h"

typedef struct JobBinder {
    Arena *arena;
    Job *job;
    const Inputs *inputs;
    Diagnostics *diagnostics;
    const Config *config; /* read when a named source first needs it */
    Map patterns;         /* of the regexes that have been compiled, which many rules may share */
    LIST(const Regex *) regexes;
} JobBinder;

/* With its placeholders filled in. NULL if `phrase` is, and after an error. `uses` may be NULL. */
const Phrase *bind_phrase(JobBinder *binder, const Phrase *phrase, Uses *uses);

/* The same for each, leaving out those with errors. */
Phrases bind_phrases(JobBinder *binder, const Phrases *phrases, Uses *uses);

/* NULL if `phrase` is, and after an error. */
const Filter *bind_sql(JobBinder *binder, const Phrase *phrase, FilterKind kind, Uses *uses);

/* Reads a number in the way that `unit` is written. False after an error. */
bool bind_number(JobBinder *binder, const Phrase *phrase, Span span, Unit unit, Uses *uses,
                 Number *number);

/* scope.c: the trigger time, the zone and the variables. */
void bind_scope(JobBinder *binder);

/* sources.c. The path is NULL after an error, or if neither `source` nor `instead` gives one. */
Database bind_source(JobBinder *binder, const DataSource *source, const char *instead);

/* rule.c */
BoundRule bind_rule(JobBinder *binder, const Rule *rule);

/* value_tests.c */
ValueTest bind_value_test(JobBinder *binder, const TestKeys *keys, Uses *uses);

/* warnings.c: about the monitor as a whole, once the job is bound. */
void warn_about_job(JobBinder *binder);
