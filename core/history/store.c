#include "core/history/file.h"

#include <math.h>

typedef enum HistoryStatement { READ_RECORDS, ADD_RECORD, READ_RUNS, ADD_RUN } HistoryStatement;

/* Each goes straight to its key, so the size of the file does not matter. */
static const char *const statement_sql[HISTORY_STATEMENT_COUNT] = {
    [READ_RECORDS] = "SELECT time, slice, value FROM result"
                     " WHERE series = ? AND time >= ? AND time < ? AND (slice = ?) IS NOT TRUE"
                     " AND (typeof(value) IN ('integer', 'real')) <> ? ORDER BY time DESC LIMIT ?",
    [ADD_RECORD] = "REPLACE INTO result(series, time, slice, value) VALUES (?, ?, nullif(?, 0), ?)",
    [READ_RUNS] = "SELECT time, status, score, backfilled FROM run"
                  " WHERE monitor = ? ORDER BY time DESC LIMIT ?",
    [ADD_RUN] = "INSERT INTO run(monitor, time, status, score, backfilled) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET status = excluded.status, score = excluded.score,"
                " backfilled = excluded.backfilled WHERE backfilled OR NOT excluded.backfilled",
};

/* NULL if there is no file to use. */
static sqlite3_stmt *prepared(History *history, HistoryStatement which)
{
    sqlite3_stmt **statement = &history->statements[which];
    if (history->database && !*statement &&
        sqlite3_prepare_v2(history->database, statement_sql[which], -1, statement, NULL))
        history_fail(history);
    return *statement;
}

/* Whether there is another row. If not, the statement is ready for its next use. */
static bool step(History *history, sqlite3_stmt *statement)
{
    if (sqlite3_step(statement) == SQLITE_ROW)
        return true;
    if (sqlite3_reset(statement) != SQLITE_OK)
        history_fail(history);
    return false;
}

#define REVERSE(Type, list)                                   \
    for (size_t i = 0; i < (list).count / 2; i++) {           \
        const Type swapped = (list).items[i];                 \
        (list).items[i] = (list).items[(list).count - 1 - i]; \
        (list).items[(list).count - 1 - i] = swapped;         \
    }

static void bind_limit(sqlite3_stmt *statement, int place, size_t limit)
{
    sqlite3_bind_int64(statement, place, limit ? (sqlite3_int64)limit : -1);
}

Records history_records(Arena *arena, History *history, RecordQuery query)
{
    Records records = {0};
    sqlite3_stmt *statement = prepared(history, READ_RECORDS);
    if (!statement)
        return records;
    sqlite3_bind_blob(statement, 1, query.series->bytes, sizeof *query.series, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, query.from);
    sqlite3_bind_int64(statement, 3, query.before);
    sqlite3_bind_int64(statement, 4, query.except);
    sqlite3_bind_int(statement, 5, query.schemas);
    bind_limit(statement, 6, query.limit);
    while (step(history, statement)) {
        const Value value = value_of_column(statement, 2);
        LIST_PUSH(arena, &records,
                  (Record){sqlite3_column_int64(statement, 0), sqlite3_column_int64(statement, 1),
                           value_copy(arena, &value)});
    }
    REVERSE(Record, records)
    return records;
}

void history_add_record(History *history, const SeriesKey *series, const Record *record)
{
    sqlite3_stmt *statement = prepared(history, ADD_RECORD);
    if (!statement)
        return;
    const Value *value = &record->value;
    sqlite3_bind_blob(statement, 1, series->bytes, sizeof *series, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, record->trigger);
    sqlite3_bind_int64(statement, 3, record->slice);
    if (value->type == VALUE_INTEGER)
        sqlite3_bind_int64(statement, 4, value->integer);
    else if (value->type == VALUE_REAL)
        sqlite3_bind_double(statement, 4, value->real);
    else
        sqlite3_bind_blob64(statement, 4, value->bytes, value->length, SQLITE_STATIC);
    step(history, statement);
}

RunRecords history_runs(Arena *arena, History *history, const char *monitor, size_t limit)
{
    RunRecords runs = {0};
    sqlite3_stmt *statement = prepared(history, READ_RUNS);
    if (!statement)
        return runs;
    sqlite3_bind_text(statement, 1, monitor, -1, SQLITE_STATIC);
    bind_limit(statement, 2, limit);
    while (step(history, statement)) {
        const char *status = (const char *)sqlite3_column_text(statement, 1);
        const bool has_score = sqlite3_column_type(statement, 2) != SQLITE_NULL;
        LIST_PUSH(arena, &runs,
                  (RunRecord){sqlite3_column_int64(statement, 0),
                              arena_strdup(arena, status ? status : ""),
                              has_score ? sqlite3_column_double(statement, 2) : NAN,
                              sqlite3_column_int(statement, 3) != 0});
    }
    REVERSE(RunRecord, runs)
    return runs;
}

void history_add_run(History *history, const char *monitor, const RunRecord *run)
{
    sqlite3_stmt *statement = prepared(history, ADD_RUN);
    if (!statement)
        return;
    sqlite3_bind_text(statement, 1, monitor, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, run->trigger);
    sqlite3_bind_text(statement, 3, run->status, -1, SQLITE_STATIC);
    sqlite3_bind_double(statement, 4, run->score); /* SQLite takes NAN as NULL */
    sqlite3_bind_int(statement, 5, run->backfilled);
    step(history, statement);
}
