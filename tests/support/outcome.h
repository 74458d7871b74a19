/* Running monitors of the table t in data.db, inside the test's own process. */
#pragma once

#include "core/run/run.h"
#include "tests/support/job.h"

/* run_rules(NULL, "- row_count > 0\n"), or with options: run_rules(filter, rules, .jobs = 4) */
#define run_rules(filter, ...) outcome_of(filter, &(RulesToRun){.rules = __VA_ARGS__})

typedef struct RulesToRun {
    const char *rules;
    unsigned jobs;
    size_t memory_limit;
    const Cancel *cancel;
} RulesToRun;

const Outcome *outcome_of(const char *filter, const RulesToRun *run);

/* Each result's status, and its value if it has one: "pass 3, error, fail 0.5". */
const char *outcome_summary(const Outcome *outcome);

/* The notes of one result, on a line each. */
const char *outcome_notes(const Outcome *outcome, size_t result);

/* SQL for a table n(i) of the numbers from 1 to `count`, to stand before a SELECT. */
const char *numbers_up_to(int count);
