#include "core/run/browse.h"

#include "core/run/sample.h"

static const char *read_sample(Arena *arena, Connection *connection, const Table *table,
                               Sample *sample)
{
    sqlite3_stmt *statement = connection_prepare(
        connection, arena_printf(arena, "SELECT * FROM %s LIMIT %d", table->sql, GLANCE_ROWS));
    if (!statement)
        return connection_error(arena, connection);
    for (int i = 0; i < sqlite3_column_count(statement); i++)
        LIST_PUSH(arena, &sample->columns, arena_strdup(arena, sqlite3_column_name(statement, i)));
    Value *row = ARENA_ARRAY(arena, Value, sample->columns.count);
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        for (size_t i = 0; i < sample->columns.count; i++)
            row[i] = value_of_column(statement, (int)i);
        sample_add_row(arena, sample, row);
    }
    const char *error = status == SQLITE_DONE ? NULL : connection_error(arena, connection);
    sqlite3_finalize(statement);
    return error;
}

Glance table_glance(Arena *arena, Connection *connection, const Table *table)
{
    Glance glance = {0};
    glance.error = table->error ? arena_strdup(arena, table->error)
                                : read_sample(arena, connection, table, &glance.sample);
    glance.rows = (int64_t)glance.sample.rows.count;
    glance.exact = glance.rows < GLANCE_ROWS;

    /* There is no telling what a further row of a view or a module costs. */
    const bool is_stored = table->kind == TABLE_ORDINARY || table->kind == TABLE_WITHOUT_ROWID;
    const char *count = arena_printf(arena, "SELECT count(*) FROM (SELECT 1 FROM %s LIMIT %d)",
                                     table->sql, GLANCE_COUNT_LIMIT);
    int64_t rows;
    if (!glance.exact && is_stored && connection_integer(connection, count, &rows)) {
        glance.rows = rows;
        glance.exact = rows < GLANCE_COUNT_LIMIT;
    }
    return glance;
}
