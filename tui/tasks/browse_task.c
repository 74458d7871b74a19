#include "tui/tasks/browse_task.h"

#include "core/value/zone.h"

static Connection *open_for(const TaskContext *context, const Database *database,
                            const char **error)
{
    const ConnectionOptions options = {.zone = zone_utc(), .cancel = context->options.cancel};
    return connection_open(context->arena, database, options, error);
}

static void list_tables(Task *task, const TaskContext *context)
{
    TablesTask *listing = (TablesTask *)task;
    Connection *connection = open_for(context, &listing->database, &listing->error);
    if (!connection)
        return;
    FOR_EACH (table, catalog_tables(connection_catalog(connection)))
        LIST_PUSH(
            context->arena, &listing->tables,
            (TableName){.name = arena_strdup(context->arena, table->name), .kind = table->kind});
    connection_close(connection);
}

TablesTask *tables_task_start(Worker *worker, const char *path)
{
    static const TaskKind kind = {sizeof(TablesTask), URGENCY_SHOWN, list_tables, false};
    TablesTask *listing = (TablesTask *)task_new(&kind);
    listing->database.path = arena_strdup(listing->task.arena, path);
    task_start(&listing->task, worker);
    return listing;
}

static void post_columns(Task *task, const Table *table)
{
    Arena *arena = arena_new();
    ColumnList *columns = ARENA_NEW(arena, ColumnList);
    FOR_EACH (column, &table->columns) {
        Column copy = *column;
        copy.name = arena_strdup(arena, column->name);
        copy.type = arena_strdup(arena, column->type);
        if (!column->hidden)
            LIST_PUSH(arena, columns, copy);
    }
    task_post(task, arena, columns);
}

static void glance_at_table(Task *task, const TaskContext *context)
{
    GlanceTask *look = (GlanceTask *)task;
    look->glance = (Glance){0};
    Connection *connection = open_for(context, &look->database, &look->glance.error);
    if (!connection)
        return;
    const Table *table = catalog_find(connection_catalog(connection), NULL, look->table);
    if (table) {
        post_columns(task, table);
        look->glance = table_glance(context->arena, connection, table);
    } else {
        look->glance.error = "the table is no longer there";
    }
    connection_close(connection);
}

GlanceTask *glance_task_start(Worker *worker, const char *path, const char *table)
{
    static const TaskKind kind = {sizeof(GlanceTask), URGENCY_SHOWN, glance_at_table, true};
    GlanceTask *look = (GlanceTask *)task_new(&kind);
    look->database.path = arena_strdup(look->task.arena, path);
    look->table = arena_strdup(look->task.arena, table);
    task_start(&look->task, worker);
    return look;
}

const ColumnList *glance_task_columns(GlanceTask *task)
{
    return task_news(&task->task);
}
