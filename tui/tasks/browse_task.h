/* Reading what the database browser shows. */
#pragma once

#include "core/run/browse.h"
#include "tui/tasks/task.h"

typedef struct TablesTask {
    Task task;
    Database database;

    const char *error;
    TableNames tables;
} TablesTask;

typedef struct GlanceTask {
    Task task;
    Database database;
    const char *table;

    Glance glance;
} GlanceTask;

typedef LIST(Column) ColumnList;

TablesTask *tables_task_start(Worker *worker, const char *path);
GlanceTask *glance_task_start(Worker *worker, const char *path, const char *table);

/* They are known before the rows, which a view may take long to give. NULL until then. */
const ColumnList *glance_task_columns(GlanceTask *task);
