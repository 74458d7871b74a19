#include "core/run/rows.h"

#include "core/run/sample.h"
#include "core/run/session.h"
#include "core/scan/culprits.h"
#include "core/scan/sieve.h"

struct FailedRows {
    Visit visit;
    sqlite3_stmt *statement; /* NULL once the rows have ended */
    Strings columns;
    Value *row;
    int64_t total;
    const char *error;
};

bool rule_has_failed_rows(const BoundRule *rule)
{
    return rule->failed_rows_query || rule->metric->culprits != CULPRITS_NONE;
}

static const char *rows_sql(Arena *arena, const Target *target, const Check *check)
{
    if (check->failed_rows_query)
        return check->failed_rows_query->sql;
    return arena_printf(arena, "SELECT * FROM %s WHERE %s%s", target->from,
                        culprits_select(arena, target, check).sql, culprits_order(arena, check));
}

static void start(FailedRows *rows, const Target *target, const Check *check)
{
    Arena *arena = rows->visit.arena;
    rows->statement = connection_prepare(rows->visit.connection, rows_sql(arena, target, check));
    if (!rows->statement) {
        rows->error = connection_error(arena, rows->visit.connection);
        return;
    }
    for (int i = 0; i < sqlite3_column_count(rows->statement); i++)
        LIST_PUSH(arena, &rows->columns,
                  arena_strdup(arena, sqlite3_column_name(rows->statement, i)));
    rows->row = ARENA_ARRAY(arena, Value, rows->columns.count);
}

static void stop(FailedRows *rows)
{
    sqlite3_finalize(rows->statement);
    rows->statement = NULL;
}

static const Value *step(FailedRows *rows)
{
    const int status = rows->statement ? sqlite3_step(rows->statement) : SQLITE_DONE;
    if (status != SQLITE_ROW) {
        if (status != SQLITE_DONE)
            rows->error = connection_error(rows->visit.arena, rows->visit.connection);
        stop(rows);
        return NULL;
    }
    for (size_t i = 0; i < rows->columns.count; i++)
        rows->row[i] = value_of_column(rows->statement, (int)i);
    return rows->row;
}

static const Sample *take_sample(Arena *arena, FailedRows *rows, size_t limit,
                                 const Value *(*next)(FailedRows *))
{
    Sample *sample = ARENA_NEW(arena, Sample);
    FOR_EACH (column, &rows->columns)
        LIST_PUSH(arena, &sample->columns, arena_strdup(arena, *column));
    for (const Value *row; sample->rows.count < limit && (row = next(rows));)
        sample_add_row(arena, sample, row);
    return sample;
}

const Sample *failed_rows_first(const Visit *visit, const Target *target, const Check *check,
                                size_t limit, const char **error)
{
    FailedRows rows = {.visit = *visit};
    culprits_install(visit->snapshot, check);
    start(&rows, target, check);
    const Sample *sample = take_sample(visit->arena, &rows, limit, step);
    stop(&rows);
    culprits_remove(visit->snapshot);
    *error = rows.error;
    return rows.error ? NULL : sample;
}

static const char *count(FailedRows *rows, const Target *target, const Check *check)
{
    const Visit *visit = &rows->visit;
    Scan scan = visit_scan(visit, target);
    if (check->failed_rows_query) {
        scan.from = arena_printf(visit->arena, "(%s\n)", check->failed_rows_query->sql);
        return scan_count_all(&scan, &rows->total);
    }
    const Selection selection = culprits_select(visit->arena, target, check);
    return sieve_count(&scan, &selection, &rows->total).message;
}

/* Gives NULL, or why the rows cannot be read. */
static const char *prepare(FailedRows *rows, Target *target, const Check *check)
{
    const Visit *visit = &rows->visit;
    const char *error = visit_resolve(visit, target);
    error = error ? error : check->error;
    const BoundFilter *const filters[] = {target->filter, check->filter, check->condition,
                                          check->failed_rows_query};
    Strings notes = {0};
    for (size_t i = 0; i < COUNT_OF(filters) && !error; i++)
        error = visit_probe(visit, filters[i], &notes);
    FOR_EACH (note, &notes)
        diagnose(visit->diagnostics, LEVEL_WARNING, NULL, (Span){0}, "%s", *note);
    if (error)
        return error;
    culprits_install(visit->snapshot, check);
    if ((error = count(rows, target, check)))
        return error;
    start(rows, target, check);
    if (!rows->total)
        stop(rows);
    return rows->error;
}

FailedRows *failed_rows_open(Arena *arena, const Job *job, Target *target, const Check *check,
                             const RunOptions *options, Diagnostics *diagnostics)
{
    const size_t errors = diagnostics->errors;
    FailedRows *rows = ARENA_NEW(arena, FailedRows);
    rows->visit = (Visit){.arena = arena, .options = options, .diagnostics = diagnostics};
    const char *error = check->rule->error;
    if (!error && !rule_has_failed_rows(check->rule))
        error = arena_printf(arena, "no particular rows break %s; a failedRowsQuery can name some",
                             check->rule->subject);
    if (!error && !(error = visit_begin(&rows->visit, pool_new(arena), target, job->scope.zone))) {
        if (!(error = prepare(rows, target, check)))
            return rows;
        failed_rows_close(rows);
    }
    if (diagnostics->errors == errors)
        diagnose_error(diagnostics, NULL, "%s", error);
    return NULL;
}

void failed_rows_close(FailedRows *rows)
{
    if (!rows)
        return;
    stop(rows);
    visit_end(&rows->visit);
}

int64_t failed_rows_total(const FailedRows *rows)
{
    return rows->total;
}

const Strings *failed_rows_columns(const FailedRows *rows)
{
    return &rows->columns;
}

const Value *failed_rows_next(FailedRows *rows)
{
    const Value *row = step(rows);
    if (rows->error)
        diagnose_error(rows->visit.diagnostics, NULL, "%s", rows->error);
    rows->error = NULL;
    return row;
}

const Sample *failed_rows_sample(Arena *arena, FailedRows *rows, size_t limit)
{
    return take_sample(arena, rows, limit, failed_rows_next);
}
