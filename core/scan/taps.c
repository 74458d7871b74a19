#include "core/scan/taps.h"

#include "core/base/buffer.h"

#include <stdlib.h>

enum { ARGUMENTS_PER_CALL = 100 }; /* SQLite takes 127 */

typedef struct SpanTable {
    sqlite3_vtab base;
    SpanSource *source;
} SpanTable;

typedef struct SpanCursor {
    sqlite3_vtab_cursor base;
    RowidSpan span;
    bool ended;
} SpanCursor;

static int connect_table(sqlite3 *db, void *source, int count, const char *const *arguments,
                         sqlite3_vtab **result, char **error)
{
    (void)count, (void)arguments, (void)error;
    /* Without a rowid of its own, so that a filter's `rowid` is the table's. */
    const int status =
        sqlite3_declare_vtab(db, "CREATE TABLE x(dq_low PRIMARY KEY, dq_high) WITHOUT ROWID");
    if (status != SQLITE_OK)
        return status;
    sqlite3_vtab_config(db, SQLITE_VTAB_DIRECTONLY);
    SpanTable *table = HEAP_NEW(SpanTable);
    table->source = source;
    *result = &table->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table)
{
    free(table);
    return SQLITE_OK;
}

static int plan(sqlite3_vtab *table, sqlite3_index_info *info)
{
    (void)table;
    info->estimatedCost = 1;
    info->estimatedRows = 1;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **result)
{
    (void)table;
    *result = &HEAP_NEW(SpanCursor)->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor)
{
    free(cursor);
    return SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *base)
{
    SpanCursor *cursor = (SpanCursor *)base;
    SpanSource *source = ((SpanTable *)base->pVtab)->source;
    cursor->ended = !source->next(source, &cursor->span);
    return SQLITE_OK;
}

static int start(sqlite3_vtab_cursor *cursor, int plan_number, const char *plan_text, int count,
                 sqlite3_value **arguments)
{
    (void)plan_number, (void)plan_text, (void)count, (void)arguments;
    return advance(cursor);
}

static int has_ended(sqlite3_vtab_cursor *cursor)
{
    return ((SpanCursor *)cursor)->ended;
}

static int give_column(sqlite3_vtab_cursor *cursor, sqlite3_context *context, int column)
{
    const RowidSpan span = ((SpanCursor *)cursor)->span;
    sqlite3_result_int64(context, column ? span.high : span.low);
    return SQLITE_OK;
}

static const sqlite3_module span_module = {
    .xConnect = connect_table,
    .xDisconnect = disconnect_table,
    .xBestIndex = plan,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = start,
    .xNext = advance,
    .xEof = has_ended,
    .xColumn = give_column,
};

static void take(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    Sink *sink = sqlite3_user_data(context);
    sink->take(sink, 0, (size_t)count, arguments);
}

static void take_more(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    Sink *sink = sqlite3_user_data(context);
    sink->take(sink, (size_t)sqlite3_value_int(arguments[0]), (size_t)count - 1, arguments + 1);
}

static void finish(sqlite3_context *context)
{
    (void)context;
}

void taps_install(Connection *connection, Sink *sink, SpanSource *source)
{
    sqlite3 *db = connection_handle(connection);
    const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    sqlite3_create_function(db, "dq_take", -1, flags, sink, NULL, take, finish);
    sqlite3_create_function(db, "dq_take_more", -1, flags, sink, NULL, take_more, finish);
    sqlite3_create_module(db, "dq_spans", &span_module, source);
}

void taps_remove(Connection *connection)
{
    sqlite3 *db = connection_handle(connection);
    sqlite3_create_function(db, "dq_take", -1, SQLITE_UTF8, NULL, NULL, NULL, NULL);
    sqlite3_create_function(db, "dq_take_more", -1, SQLITE_UTF8, NULL, NULL, NULL, NULL);
    sqlite3_create_module(db, "dq_spans", NULL, NULL);
}

const char *taps_select(Arena *arena, const Strings *arguments, const char *from,
                        const char *condition)
{
    Buffer sql = {0};
    buffer_add(&sql, "SELECT dq_take(");
    for (size_t i = 0; i < arguments->count; i++) {
        if (i && i % ARGUMENTS_PER_CALL == 0)
            buffer_printf(&sql, "), dq_take_more(%zu", i);
        buffer_printf(&sql, "%s%s", i ? ", " : "", arguments->items[i]);
    }
    buffer_printf(&sql, ") FROM %s WHERE %s", from, condition);
    return buffer_finish(&sql, arena);
}

const char *taps_select_in_spans(Arena *arena, const Strings *arguments, const char *from,
                                 const char *rowid, const char *test)
{
    /* NOT NOT hides the test from the planner, which would otherwise prefer it to the spans. */
    const char *condition = arena_printf(arena, "%s BETWEEN dq_low AND dq_high AND NOT NOT (%s)",
                                         rowid, test ? test : "1");
    return taps_select(arena, arguments,
                       arena_printf(arena, "dq_spans CROSS JOIN %s NOT INDEXED", from), condition);
}
