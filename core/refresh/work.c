#include "core/refresh/work.h"

#include "core/base/text.h"
#include "core/db/sql.h"

bool work_fail(Work *work, const Phrase *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose_error(work->diagnostics, place, "%s", arena_vprintf(work->arena, format, arguments));
    va_end(arguments);
    return false;
}

bool work_fail_in_database(Work *work)
{
    return work_fail(work, NULL, "%s", connection_error(work->arena, work->connection));
}

bool work_execute(Work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *sql = arena_vprintf(work->arena, format, arguments);
    va_end(arguments);
    return connection_execute(work->connection, sql) || work_fail_in_database(work);
}

bool work_count(Work *work, int64_t *count, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *sql = arena_vprintf(work->arena, format, arguments);
    va_end(arguments);
    return connection_integer(work->connection, sql, count) || work_fail_in_database(work);
}

bool work_define(Work *work, const char *name, int count, SqlFunction *function, void *data)
{
    return sqlite3_create_function(connection_handle(work->connection), name, count,
                                   SQLITE_UTF8 | SQLITE_DIRECTONLY, data, function, NULL,
                                   NULL) == SQLITE_OK ||
           work_fail_in_database(work);
}

int64_t work_changes(const Work *work)
{
    return sqlite3_changes64(connection_handle(work->connection));
}

void work_report(const Work *work, Step step, const char *activity, double done)
{
    static const double starts[] = {0, 0.25, 0.5, 0.8, 0.95, 1};
    progress_update(work->options->run.progress, activity,
                    starts[step] + MIN(done, 1) * (starts[step + 1] - starts[step]));
}

const char *work_from(const Work *work)
{
    const char *alias = work->target->alias;
    return alias ? arena_printf(work->arena, "%s AS %s", work->table->sql,
                                sql_name(work->arena, alias))
                 : work->table->sql;
}

static void add_item(Buffer *list, const char *pattern, size_t place, const char *sql)
{
    buffer_add(list, list->length ? ", " : "");
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            buffer_printf(list, "%zu", place);
        else if (*pattern == '@')
            buffer_add(list, sql);
        else
            buffer_add_char(list, *pattern);
    }
}

const char *work_row_list(const Work *work, const char *pattern)
{
    Buffer list = {0};
    for (size_t i = 0; i < work->row_columns.count; i++)
        add_item(&list, pattern, i, work->row_columns.items[i].sql);
    return buffer_finish(&list, work->arena);
}

const char *work_column_list(const Work *work, const char *pattern, ColumnTest *test)
{
    Buffer list = {0};
    for (size_t i = 0; i < work->columns.count; i++)
        if (!test || test(&work->columns.items[i]))
            add_item(&list, pattern, i, sql_name(work->arena, work->columns.items[i].name));
    return buffer_finish(&list, work->arena);
}

bool column_is_key(const ReadColumn *column)
{
    return column->is_key;
}

bool column_is_written(const ReadColumn *column)
{
    return !column->stored || !column->stored->generated;
}

bool column_is_retouched(const ReadColumn *column)
{
    return column_is_written(column) && !column->is_indexed;
}

ReadColumn *work_read_column(const Work *work, const char *name)
{
    FOR_EACH (column, &work->columns)
        if (text_same_name(column->name, name))
            return column;
    return NULL;
}

static bool numbers_itself(const Work *work, const Column *column)
{
    int is_autoincrement = 0;
    sqlite3_table_column_metadata(connection_handle(work->connection), work->table->schema,
                                  work->table->name, column->name, NULL, NULL, NULL, NULL,
                                  &is_autoincrement);
    return is_autoincrement;
}

Strings work_unread_columns(const Work *work, bool defaults_do)
{
    Strings names = {0};
    FOR_EACH (column, &work->table->columns)
        if (!column->generated && !work_read_column(work, column->name) &&
            !(defaults_do && (column->has_default || numbers_itself(work, column))))
            LIST_PUSH(work->arena, &names, sql_name(work->arena, column->name));
    return names;
}

const char *work_collation(const Work *work, const Column *column)
{
    const char *name = NULL;
    sqlite3_table_column_metadata(connection_handle(work->connection), work->table->schema,
                                  work->table->name, column->name, NULL, &name, NULL, NULL, NULL);
    return arena_strdup(work->arena, name ? name : "BINARY");
}

const char *work_column_like(const Work *work, const Column *column, const char *collation)
{
    static const char *const types[] = {[AFFINITY_NONE] = "BLOB",
                                        [AFFINITY_TEXT] = "TEXT",
                                        [AFFINITY_NUMERIC] = "NUMERIC",
                                        [AFFINITY_INTEGER] = "INT",
                                        [AFFINITY_REAL] = "REAL"};
    return arena_printf(work->arena, "%s COLLATE %s", types[column->affinity],
                        sql_name(work->arena, collation));
}
