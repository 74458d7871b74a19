/* Timing dqmon beside the sqlite3 shell. Figures are medians of alternating runs. */
#pragma once

#include "tests/support/testing.h"

enum { REPEATS = 3 };

/* The trigger time of every benchmark, just after the data's last row. */
#define BENCH_TRIGGER "2025-01-01T00:00:00Z"

/* A monitor of the payments: 18 rules, and 3 more that need distinct values. */
#define PLAIN_RULES                                                                       \
    "row_count >= 0, missing_count(id) >= 0, missing_count(contact) >= 0,"                \
    "missing_count(total) >= 0, min(total) >= 0, max(total) >= 0, avg(total) >= 0,"       \
    "sum(total) >= 0, var_pop(total) >= 0, min(items) >= 0, max(items) >= 0,"             \
    "min_length(contact) >= 0, avg_length(contact) >= 0, freshness(made_at) < 9d,"        \
    "{assertion: invalid_count(state) >= 0, valid: {values: [settled, open, declined]}}," \
    "{assertion: invalid_count(items) >= 0, valid: {min: 1, max: 10}},"                   \
    "{assertion: row_count >= 0, filter: country = 'NL'},"                                \
    "{assertion: sum(total) >= 0, filter: state = 'open'}"
#define KEY_RULES \
    ", distinct_count(account) > 0, distinct_count(contact) > 0, duplicate_count(id) >= 0"

/* As $ROWS says. */
int64_t bench_rows(void);

/* The path of a database with `rows` card payments (see payments.c), which is made once and kept.
 */
const char *bench_payments(int64_t rows);

typedef struct Timed {
    double seconds;
    long peak_kilobytes; /* resident, mapped pages of the database too */
    const char *out;
} Timed;

/* Runs a program to its end, which must be a success. `input` may be NULL. */
Timed time_program(const char *const *arguments, const char *input);

#define TIME_DQMON(...) \
    time_program((const char *const[]){getenv("DQMON"), __VA_ARGS__, NULL}, NULL)

/* With memory mapping and sorter threads on, which is the shell at its best. */
Timed time_sqlite(const char *database, const char *sql);

double median_of(double *samples, size_t count);

void print_heading(const char *title, const char *ours, const char *theirs);

/* A row of the two times and theirs / ours. `target` is the least ratio wanted, or 0. */
void print_ratio(const char *name, double ours, double theirs, double target);

/* A row of a figure that has an upper limit. */
void print_figure(const char *name, double figure, const char *unit, double limit);

/* Runs one benchmark in an empty folder, as TEST does a test, and gives main's result. */
int bench_run(void (*benchmark)(void));
