#include "tui/editor/connections.h"

#include "core/db/catalog.h"

#include <stdlib.h>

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
        connections->items[connections->count++] = (OpenDatabase){connection, true};
    }
    return connection;
}

void connections_sweep(Connections *connections)
{
    size_t kept = 0;
    FOR_EACH (open, connections) {
        if (open->wanted)
            connections->items[kept++] = (OpenDatabase){open->connection, false};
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
