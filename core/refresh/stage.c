#include "core/refresh/stage.h"

#include "core/base/text.h"
#include "core/refresh/columns.h"
#include "core/refresh/feed.h"
#include "core/run/sample.h"

#include <inttypes.h>

/* How many rows a query has is not known until its end. So many fill half of the step's bar. */
static const double USUAL_ROWS = 100000;

typedef struct Copy {
    Feed feed;
    Connection *source;
    sqlite3_stmt *query;
} Copy;

static const Phrase *query_phrase(const Work *work)
{
    return filter_phrase(work->job->extract->query);
}

static bool fail_in_source(Work *work, const Connection *source)
{
    const char *cause = connection_error(work->arena, source);
    if (cancel_reason(work->options->run.cancel) ||
        sqlite3_errcode(connection_handle(source)) == SQLITE_INTERRUPT)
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

static bool create_stage(Work *work)
{
    Arena *arena = work->arena;
    Strings columns = {0};
    FOR_EACH (column, &work->columns)
        LIST_PUSH(arena, &columns,
                  arena_printf(arena, "c%zu %s", columns.count, staged_type(work, column)));
    if (work->has_key)
        LIST_PUSH(arena, &columns,
                  arena_printf(arena, "UNIQUE (%s)", work_column_list(work, "c#", column_is_key)));
    return work_execute(work, "CREATE TABLE " STAGE " (%s)", text_join(arena, &columns, ", "));
}

static bool take_row(const Copy *copy)
{
    Work *work = copy->feed.work;
    Value *row = copy->feed.row;
    const int64_t number = ++work->refresh->figures.read;
    for (int i = 0; i < (int)work->columns.count; i++) {
        const ReadColumn *column = &work->columns.items[i];
        row[i] = value_of_column(copy->query, i);
        if (column->is_key && row[i].type == VALUE_NULL)
            return work_fail(work, query_phrase(work),
                             "the key \"%s\" is NULL in row %" PRId64 " of the query", column->name,
                             number);
    }
    return true;
}

static void show_row(const Copy *copy)
{
    Work *work = copy->feed.work;
    const RefreshOptions *options = work->options;
    Sample *sample = &work->refresh->read;
    if (sample->rows.count < options->sample_size) {
        sample_add_row(work->arena, sample, copy->feed.row);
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

static int next_row(Feed *feed)
{
    Copy *copy = (Copy *)feed;
    const int status = sqlite3_step(copy->query);
    if (status == SQLITE_DONE)
        return SQLITE_DONE;
    if (!(status == SQLITE_ROW ? take_row(copy) : fail_in_source(feed->work, copy->source)))
        return SQLITE_ERROR;
    show_row(copy);
    return SQLITE_ROW;
}

static bool copy_rows(Copy *copy)
{
    Work *work = copy->feed.work;
    copy->feed.row = ARENA_ARRAY(work->arena, Value, work->columns.count);
    FOR_EACH (column, &work->columns)
        LIST_PUSH(work->arena, &work->refresh->read.columns, column->name);
    return feed_into(&copy->feed, "INSERT OR REPLACE INTO " STAGE " SELECT * FROM " FEED);
}

bool stage_fill(Work *work)
{
    work_report(work, STEP_STAGE, "reading the source", 0);
    Copy copy = {.feed = {next_row, .work = work}, .source = stage_open_source(work)};
    if (!copy.source)
        return false;
    copy.query = stage_prepare_query(work, copy.source, true);
    const bool is_filled = copy.query && create_stage(work) && copy_rows(&copy);
    sqlite3_finalize(copy.query);
    connection_close(copy.source);
    return is_filled && work_count(work, &work->staged, "SELECT count(*) FROM " STAGE);
}
