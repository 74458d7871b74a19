/* The screen's own connections. They read schemas alone, and never wait for a lock. */
#pragma once

#include "core/db/connection.h"

typedef struct OpenDatabase {
    Connection *connection;
    bool wanted;     /* since the last sweep */
    int64_t version; /* of its data, when last looked at */
} OpenDatabase;

/* Starts zeroed. */
typedef struct Connections {
    OpenDatabase *items;
    size_t count;
} Connections;

/* A connection whose catalog is up to date, or NULL with the cause in `*error`. */
Connection *connections_get(Connections *connections, Arena *arena, const Database *database,
                            const Zone *zone, const char **error);

/* Whether others have changed or replaced any of the databases since the last call. */
bool connections_saw_change(Connections *connections);

/* Closes those that were not asked for since the last sweep. */
void connections_sweep(Connections *connections);

void connections_done(Connections *connections);
