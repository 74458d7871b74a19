#include "core/refresh/stage.h"

#include "core/base/text.h"
#include "core/refresh/columns.h"
#include "core/run/sample.h"

#include <inttypes.h>

/* How many rows a query has is not known until its end. So many fill half of the step's bar. */
static const double USUAL_ROWS = 100000;

typedef struct Copy {
    Work *work;
    Connection *source;
    sqlite3_stmt *query, *insert;
    Value *row;
} Copy;

static const Phrase *query_phrase(const Work *work)
{
    return filter_phrase(work->job->extract->query);
}

static bool fail_in_source(Work *work, const Connection *source)
{
    const char *cause = connection_error(work->arena, source);
    if (cancel_reason(work->options->run.cancel))
        return work_fail(work, NULL, "%s", cause);
    return work_fail(work, query_phrase(work), "the query failed after %s: %s",
                     text_counted(work->arena, work->refresh->figures.read, "row"), cause);
}

Connection *stage_open_source(Work *work)
{
    ConnectionOptions options = connection_options(work->connection);
    options.writable = false;
    const char *error;
    Connection *source = connection_open(work->arena, refresh_source(work->job), options, &error);
    if (!source)
        work_fail(work, NULL, "cannot read the source: %s", error);
    return source;
}

sqlite3_stmt *stage_prepare_query(Work *work, Connection *source, bool probes)
{
    const BoundFilter *bound = filter_bind(work->arena, work->job->extract->query,
                                           &(FilterPlace){.connection = source}, work->diagnostics);
    if (!bound || (probes && !filter_probe(bound, source, NULL, work->diagnostics)))
        return NULL;
    sqlite3_stmt *query = connection_prepare(source, bound->sql);
    if (query ? columns_pair(work, query) : fail_in_source(work, source))
        return query;
    sqlite3_finalize(query);
    return NULL;
}

/* Values take the table's affinity and keys its collation, so that two keys are the same here if
 * they are there. */
static const char *staged_type(const Work *work, const ReadColumn *column)
{
    if (!column->stored)
        return "";
    return work_column_like(work, column->stored,
                            column->is_key ? work_collation(work, column->stored) : "BINARY");
}

static bool prepare_stage(Copy *copy)
{
    Work *work = copy->work;
    Arena *arena = work->arena;
    Strings columns = {0};
    FOR_EACH (column, &work->columns)
        LIST_PUSH(arena, &columns,
                  arena_printf(arena, "c%zu %s", columns.count, staged_type(work, column)));
    if (work->has_key)
        LIST_PUSH(arena, &columns,
                  arena_printf(arena, "UNIQUE (%s)", work_column_list(work, "c#", column_is_key)));
    if (!work_execute(work, "CREATE TABLE " STAGE " (%s)", text_join(arena, &columns, ", ")))
        return false;
    const char *sql = arena_printf(arena, "INSERT OR REPLACE INTO " STAGE " VALUES (%s)",
                                   work_column_list(work, "?", NULL));
    return sqlite3_prepare_v2(connection_handle(work->connection), sql, -1, &copy->insert, NULL) ==
               SQLITE_OK ||
           work_fail_in_database(work);
}

static int bind_value(sqlite3_stmt *statement, int index, const Value *value)
{
    switch (value->type) {
    case VALUE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case VALUE_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case VALUE_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, (int)value->length, SQLITE_STATIC);
    case VALUE_BLOB:
        return sqlite3_bind_blob(statement, index, value->bytes, (int)value->length, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

static bool copy_row(const Copy *copy)
{
    Work *work = copy->work;
    const int64_t number = ++work->refresh->figures.read;
    for (int i = 0; i < (int)work->columns.count; i++) {
        const ReadColumn *column = &work->columns.items[i];
        copy->row[i] = value_of_column(copy->query, i);
        if (column->is_key && copy->row[i].type == VALUE_NULL)
            return work_fail(work, query_phrase(work),
                             "the key \"%s\" is NULL in row %" PRId64 " of the query", column->name,
                             number);
        if (bind_value(copy->insert, i + 1, &copy->row[i]) != SQLITE_OK)
            return work_fail_in_database(work);
    }
    sqlite3_step(copy->insert);
    return sqlite3_reset(copy->insert) == SQLITE_OK || work_fail_in_database(work);
}

static void show_row(const Copy *copy)
{
    Work *work = copy->work;
    const RefreshOptions *options = work->options;
    Sample *sample = &work->refresh->read;
    if (sample->rows.count < options->sample_size) {
        sample_add_row(work->arena, sample, copy->row);
        if (sample->rows.count == options->sample_size && options->listener)
            options->listener->sampled(options->listener, sample);
    }
    const int64_t read = work->refresh->figures.read;
    if (read % ROWS_PER_REPORT == 0) {
        Arena *arena = arena_new();
        work_report(work, STEP_STAGE,
                    arena_printf(arena, "read %s", text_counted(arena, read, "row")),
                    (double)read / ((double)read + USUAL_ROWS));
        arena_free(arena);
    }
}

static bool copy_rows(Copy *copy)
{
    Work *work = copy->work;
    copy->row = ARENA_ARRAY(work->arena, Value, work->columns.count);
    FOR_EACH (column, &work->columns)
        LIST_PUSH(work->arena, &work->refresh->read.columns, column->name);
    int status;
    while ((status = sqlite3_step(copy->query)) == SQLITE_ROW) {
        if (!copy_row(copy))
            return false;
        show_row(copy);
    }
    return status == SQLITE_DONE || fail_in_source(work, copy->source);
}

bool stage_fill(Work *work)
{
    work_report(work, STEP_STAGE, "reading the source", 0);
    Copy copy = {.work = work, .source = stage_open_source(work)};
    if (!copy.source)
        return false;
    copy.query = stage_prepare_query(work, copy.source, true);
    const bool is_filled = copy.query && prepare_stage(&copy) && copy_rows(&copy);
    sqlite3_finalize(copy.insert);
    sqlite3_finalize(copy.query);
    connection_close(copy.source);
    return is_filled && work_count(work, &work->staged, "SELECT count(*) FROM " STAGE);
}
