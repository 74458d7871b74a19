#include "core/run/browse.h"

#include "core/run/sample.h"

Glance table_glance(Arena *arena, Connection *connection, const Table *table)
{
    const Scan scan = scan_alone(arena, connection, table);
    Glance glance = {.sample = sample_of_table(arena, table)};
    glance.error = table->error
                       ? arena_strdup(arena, table->error)
                       : sample_gather(&scan, &(Selection){0}, GLANCE_ROWS, &glance.sample);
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
