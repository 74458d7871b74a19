/* The rows behind a failure, streamed. */
#pragma once

#include "core/run/run.h"

typedef struct FailedRows FailedRows;

/* Whether the rule fails because of particular rows. */
bool rule_has_failed_rows(const BoundRule *rule);

/* Resolves the target and counts the rows that break `check`, in the snapshot that they are then
 * read from. NULL, with a diagnostic, on failure. The read lock is held until it is closed. */
FailedRows *failed_rows_open(Arena *arena, const Job *job, Target *target, const Check *check,
                             const RunOptions *options, Diagnostics *diagnostics);

/* Accepts NULL. */
void failed_rows_close(FailedRows *rows);

int64_t failed_rows_total(const FailedRows *rows);
const Strings *failed_rows_columns(const FailedRows *rows);

/* A value for each column, borrowed until the next call. NULL at the end, or with a diagnostic. */
const Value *failed_rows_next(FailedRows *rows);

/* Copies up to `limit` further rows. Long values are cut short. */
const Sample *failed_rows_sample(Arena *arena, FailedRows *rows, size_t limit);

typedef struct Visit Visit;

/* The first few, inside a snapshot that is already open. NULL, with an error, on failure. */
const Sample *failed_rows_first(const Visit *visit, const Target *target, const Check *check,
                                size_t limit, const char **error);
