/* A refresh under way, for the files of this folder. Its steps are, in order:
 *
 *   stage    copies the query's rows into a temporary table, one for each key
 *   survey   settles the fate of each stored row that is touched, and so all the figures
 *   apply    carries that out, and checks that the table did just what it was told
 *
 * Only the last writes to the user's database, and none of the user's SQL takes part in it. A
 * function that returns `bool` has diagnosed the cause when it gives false. */
#pragma once

#include "core/refresh/refresh.h"

#define STAGE "temp.dqmon_stage" /* c0, c1, ...: the columns read */
#define FATES "temp.dqmon_fates" /* r0, r1, ...: which stored row; fate; staged: its new values */
#define KEEPERS "temp.dqmon_keepers" /* staged; r0, r1, ...: the one stored row that takes it */

typedef enum Fate {
    /* Deleted. */
    FATE_LOST,
    FATE_CLEANED,
    FATE_DUPLICATE,
    FATE_EXPIRED,
    /* Cleaned, but back so little changed that it is spared the deletion and the insertion. */
    FATE_UNTOUCHED,
    FATE_RETOUCHED,
    /* Not cleaned, and its key was read. */
    FATE_UPDATED,
} Fate;

/* A column of the query. */
typedef struct ReadColumn {
    const char *name;
    const char *type;     /* as the source declares it, or "" */
    const Column *stored; /* NULL while there is no table */
    bool is_key;
    bool is_indexed;     /* an index depends on it */
    bool is_constrained; /* so does a unique one */
} ReadColumn;

/* One of those that tell stored rows apart: the rowid, or else a part of the primary key. */
typedef struct RowColumn {
    const char *sql;        /* its name, and the primary key's collation if that is another */
    const char *definition; /* of a temporary column that stores and compares as it does */
} RowColumn;

typedef struct Work {
    Arena *arena;
    const RefreshOptions *options;
    Diagnostics *diagnostics;
    Refresh *refresh;
    const Job *job;
    const Target *target;
    Connection *connection;

    const Table *table; /* NULL while there is none */
    bool has_triggers;
    LIST(RowColumn) row_columns;
    const Column *rowid_alias; /* its INTEGER PRIMARY KEY, or NULL */
    const char *key_lookup; /* what follows it after FROM to find a key; NULL if only a scan can */
    const BoundFilter *pre_clean, *expire;
    LIST(ReadColumn) columns; /* none without a query */
    bool has_key;
    int64_t staged;
    int64_t fates[FATE_UPDATED + 1]; /* how many rows have each */
} Work;

/* Both give false. The second is for the last call on the table's connection. */
bool work_fail(Work *work, const Phrase *place, const char *format, ...) PRINTF_LIKE(3, 4);
bool work_fail_in_database(Work *work);

bool work_execute(Work *work, const char *format, ...) PRINTF_LIKE(2, 3);
bool work_count(Work *work, int64_t *count, const char *format, ...) PRINTF_LIKE(3, 4);

typedef void SqlFunction(sqlite3_context *context, int count, sqlite3_value **arguments);

/* Adds a function for the refresh's own statements. A `count` of -1 allows any arguments. */
bool work_define(Work *work, const char *name, int count, SqlFunction *function, void *data);

/* The rows that the last statement changed, not counting its triggers' work. */
int64_t work_changes(const Work *work);

typedef enum Step { STEP_STAGE, STEP_SURVEY, STEP_APPLY, STEP_JUDGE, STEP_COMMIT } Step;

/* So many rows pass between two reports of progress. */
enum { ROWS_PER_REPORT = 4096 };

/* `done` is of that step. */
void work_report(const Work *work, Step step, const char *activity, double done);

/* The table as the cleaning filters expect it after FROM. */
const char *work_from(const Work *work);

/* "r0, r1" and the like: the pattern once for each of the row columns, with its place for each `#`
 * and its name for each `@`. */
const char *work_row_list(const Work *work, const char *pattern);

/* The same for the columns read that pass `test`, which may be NULL; `#` is the place among all. */
typedef bool ColumnTest(const ReadColumn *column);
const char *work_column_list(const Work *work, const char *pattern, ColumnTest *test);

bool column_is_key(const ReadColumn *column);
bool column_is_written(const ReadColumn *column);

/* Those that a row may differ in, and still be spared the deletion and the insertion. */
bool column_is_retouched(const ReadColumn *column);

/* NULL if the query has no column of that name. */
ReadColumn *work_read_column(const Work *work, const char *name);

/* The quoted names of the table's columns that rows inserted would lack a value from the query for.
 * With `defaults_do`, only those that have no default either. */
Strings work_unread_columns(const Work *work, bool defaults_do);

/* The definition of a temporary column that stores values as this one does. */
const char *work_column_like(const Work *work, const Column *column, const char *collation);
const char *work_collation(const Work *work, const Column *column);
