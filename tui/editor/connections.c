#include "tui/editor/connections.h"

#include "core/db/catalog.h"
#include "core/db/sql.h"

#include <stdlib.h>

/* A database that is locked counts as unchanged, until it can be read. */
static bool update_version(OpenDatabase *open)
{
    Arena *arena = arena_new();
    int64_t sum = 0, version = 0;
    bool is_read = connection_integer(open->connection, "PRAGMA data_version", &sum);
    FOR_EACH (attached, &connection_database(open->connection)->attachments) {
        const char *sql =
            arena_printf(arena, "PRAGMA %s.data_version", sql_name(arena, attached->schema));
        is_read = is_read && connection_integer(open->connection, sql, &version);
        sum += version;
    }
    arena_free(arena);
    if (!is_read || sum == open->version)
        return false;
    open->version = sum;
    return true;
}

bool connections_saw_change(Connections *connections)
{
    bool changed = false;
    FOR_EACH (open, connections)
        changed |= connection_was_replaced(open->connection) || update_version(open);
    return changed;
}

Connection *connections_get(Connections *connections, Arena *arena, const Database *database,
                            const Zone *zone, const char **error)
{
    FOR_EACH (open, connections) {
        if (!database_equal(connection_database(open->connection), database))
            continue;
        if (!open->wanted) {
            /* Left for the sweep, since the last analysis still borrows its catalog. */
            if (connection_was_replaced(open->connection))
                continue;
            catalog_refresh(connection_catalog(open->connection));
        }
        open->wanted = true;
        connection_set_zone(open->connection, zone);
        return open->connection;
    }
    ConnectionOptions options = {.zone = zone, .impatient = true};
    Connection *connection = connection_open(arena, database, options, error);
    if (connection) {
        connections->items =
            heap_resize(connections->items, connections->count + 1, sizeof(OpenDatabase));
        connections->items[connections->count++] = (OpenDatabase){connection, .wanted = true};
        update_version(&connections->items[connections->count - 1]);
    }
    return connection;
}

void connections_sweep(Connections *connections)
{
    size_t kept = 0;
    FOR_EACH (open, connections) {
        if (open->wanted)
            connections->items[kept++] = (OpenDatabase){open->connection, false, open->version};
        else
            connection_close(open->connection);
    }
    connections->count = kept;
}

void connections_done(Connections *connections)
{
    FOR_EACH (open, connections)
        connection_close(open->connection);
    free(connections->items);
    *connections = (Connections){0};
}
