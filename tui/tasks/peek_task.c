#include "tui/tasks/peek_task.h"

static void work(Task *base, const TaskContext *context)
{
    PeekTask *task = (PeekTask *)base;
    Arena *arena = arena_new();
    const Job *job = snapshot_job(arena, &task->snapshot);
    ConnectionOptions options = {.zone = job->scope.zone, .cancel = context->options.cancel};
    const char *error;
    Connection *connection =
        connection_open(arena, &job->targets.items[task->target].database, options, &error);
    const Table *table =
        connection ? catalog_find(connection_catalog(connection), task->schema, task->table) : NULL;
    const Column *column = table ? table_column(table, task->column) : NULL;
    task->peek = column ? peek_column(context->arena, connection, table, column) : (Peek){0};
    connection_close(connection);
    arena_free(arena);
}

static const TaskKind kind = {sizeof(PeekTask), URGENCY_SHOWN, work, .gives_way = true};

PeekTask *peek_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target,
                     const Table *table, const Column *column)
{
    PeekTask *task = (PeekTask *)task_new(&kind);
    Arena *arena = task->task.arena;
    task->snapshot = snapshot_copy(arena, snapshot);
    task->target = target;
    task->schema = arena_strdup(arena, table->schema);
    task->table = arena_strdup(arena, table->name);
    task->column = arena_strdup(arena, column->name);
    task_start(&task->task, worker);
    return task;
}
