#include "core/refresh/feed.h"

typedef struct FeedTable {
    sqlite3_vtab base;
    Feed *feed;
} FeedTable;

typedef struct FeedCursor {
    sqlite3_vtab_cursor base;
    Feed *feed;
    bool has_ended;
} FeedCursor;

static int connect_table(sqlite3 *handle, void *object, int count, const char *const *arguments,
                         sqlite3_vtab **table, char **error)
{
    (void)count, (void)arguments, (void)error;
    Feed *feed = object;
    Arena *arena = feed->work->arena;
    FeedTable *made = ARENA_NEW(arena, FeedTable);
    made->feed = feed;
    *table = &made->base;
    return sqlite3_declare_vtab(handle, arena_printf(arena, "CREATE TABLE x(%s)",
                                                     work_column_list(feed->work, "c#", NULL)));
}

static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *plan)
{
    (void)table, (void)plan;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor)
{
    Feed *feed = ((FeedTable *)table)->feed;
    FeedCursor *made = ARENA_NEW(feed->work->arena, FeedCursor);
    made->feed = feed;
    *cursor = &made->base;
    return SQLITE_OK;
}

/* The arena frees these two. */
static int leave_table(sqlite3_vtab *table)
{
    (void)table;
    return SQLITE_OK;
}

static int leave_cursor(sqlite3_vtab_cursor *cursor)
{
    (void)cursor;
    return SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *base)
{
    FeedCursor *cursor = (FeedCursor *)base;
    const int status = cursor->feed->next(cursor->feed);
    cursor->has_ended = status != SQLITE_ROW;
    return status == SQLITE_ERROR ? SQLITE_ERROR : SQLITE_OK;
}

static int start(sqlite3_vtab_cursor *cursor, int number, const char *name, int count,
                 sqlite3_value **arguments)
{
    (void)number, (void)name, (void)count, (void)arguments;
    return advance(cursor);
}

static int has_ended(sqlite3_vtab_cursor *cursor)
{
    return ((FeedCursor *)cursor)->has_ended;
}

static int give_value(sqlite3_vtab_cursor *cursor, sqlite3_context *context, int column)
{
    const Value *value = &((FeedCursor *)cursor)->feed->row[column];
    if (value->type == VALUE_INTEGER)
        sqlite3_result_int64(context, value->integer);
    else if (value->type == VALUE_REAL)
        sqlite3_result_double(context, value->real);
    else if (value->type == VALUE_TEXT)
        sqlite3_result_text(context, value->bytes, (int)value->length, SQLITE_STATIC);
    else if (value->type == VALUE_BLOB)
        sqlite3_result_blob(context, value->bytes, (int)value->length, SQLITE_STATIC);
    return SQLITE_OK;
}

bool feed_into(Feed *feed, const char *sql)
{
    static const sqlite3_module module = {.xCreate = connect_table,
                                          .xConnect = connect_table,
                                          .xBestIndex = plan_scan,
                                          .xDisconnect = leave_table,
                                          .xDestroy = leave_table,
                                          .xOpen = open_cursor,
                                          .xClose = leave_cursor,
                                          .xFilter = start,
                                          .xNext = advance,
                                          .xEof = has_ended,
                                          .xColumn = give_value};
    Work *work = feed->work;
    sqlite3 *handle = connection_handle(work->connection);
    if (sqlite3_create_module(handle, "dqmon_feeder", &module, feed) != SQLITE_OK)
        return work_fail_in_database(work);
    const size_t errors = work->diagnostics->errors;
    const char *all = arena_printf(
        work->arena, "CREATE VIRTUAL TABLE " FEED " USING dqmon_feeder; %s; DROP TABLE " FEED, sql);
    const bool is_fed = connection_execute(work->connection, all) ||
                        (work->diagnostics->errors == errors && work_fail_in_database(work));
    /* It points at the feed, which does not last as long as the connection. */
    sqlite3_create_module(handle, "dqmon_feeder", NULL, NULL);
    return is_fed;
}
