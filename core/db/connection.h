/* Connections to users' databases, with dqmon's functions added. One thread uses each at a time. */
#pragma once

#include "core/base/cancel.h"
#include "core/value/instant.h"

#include <sqlite3.h>

enum { LOCK_WAIT_SECONDS = 10 };

typedef struct Attachment {
    const char *schema, *path;
} Attachment;

typedef struct Database {
    const char *path;
    LIST(Attachment) attachments;
} Database;

typedef struct ConnectionOptions {
    const Zone *zone;     /* the wall clock of the date functions */
    const Cancel *cancel; /* stops statements, and waits for a lock */
    bool writable;        /* for a refresh alone */
    bool impatient;       /* fails at once on a locked database, rather than wait 10 s */
    bool gives_way;       /* stops a statement whose read lock stays in a writer's way */
    bool unmapped;        /* reads without mmap, whose pages count as the process's memory */
} ConnectionOptions;

typedef struct Connection Connection;

/* Opens the database, which is never created, and reads its schema. NULL, with the path, the cause
 * and any remedy in `*error`, if it cannot be used. Keeps its own copy of `database`. */
Connection *connection_open(Arena *arena, const Database *database, ConnectionOptions options,
                            const char **error);

/* Accepts NULL. */
void connection_close(Connection *connection);

/* Closes it when the arena is freed. Accepts NULL. */
void connection_close_with(Arena *arena, Connection *connection);

/* Whether a loader has put a new file in the place of one that the connection reads. */
bool connection_was_replaced(const Connection *connection);

sqlite3 *connection_handle(const Connection *connection);
const Database *connection_database(const Connection *connection);
ConnectionOptions connection_options(const Connection *connection);

/* For a connection that outlives one piece of work. */
void connection_set_zone(Connection *connection, const Zone *zone);
void connection_set_cancel(Connection *connection, const Cancel *cancel);

/* Prepares SQL that holds users' text: one statement, which can only read, also on a writable
 * connection. NULL on failure. The caller finalizes it. */
sqlite3_stmt *connection_prepare(Connection *connection, const char *sql);

/* Runs dqmon's own statements, such as BEGIN or a PRAGMA, and drops any rows. */
bool connection_execute(Connection *connection, const char *sql);

/* The first value, as an integer, of dqmon's own query or PRAGMA; 0 if it gives no row. */
bool connection_integer(Connection *connection, const char *sql, int64_t *integer);

/* Why the last call on the connection, or on one of its statements, failed, in users' words. */
const char *connection_error(Arena *arena, const Connection *connection);

/* Whether that failure lies with the database or a cancellation, so other SQL would fail too. */
bool connection_is_unusable(const Connection *connection);

bool database_equal(const Database *a, const Database *b);

/* The argument of an SQL function as a value, borrowed from SQLite. */
static inline Value value_of_argument(sqlite3_value *argument)
{
    Value value = {.type = VALUE_NULL};
    switch (sqlite3_value_type(argument)) {
    case SQLITE_INTEGER:
        return (Value){VALUE_INTEGER, .integer = sqlite3_value_int64(argument)};
    case SQLITE_FLOAT:
        return (Value){VALUE_REAL, .real = sqlite3_value_double(argument)};
    case SQLITE_TEXT:
        value = (Value){VALUE_TEXT, .bytes = (const char *)sqlite3_value_text(argument)};
        break;
    case SQLITE_BLOB:
        value = (Value){VALUE_BLOB, .bytes = sqlite3_value_blob(argument)};
        break;
    default:
        return value;
    }
    value.length = (uint32_t)sqlite3_value_bytes(argument);
    value.bytes = value.bytes ? value.bytes : "";
    return value;
}

/* A column of the current row, borrowed until the next step. */
static inline Value value_of_column(sqlite3_stmt *statement, int column)
{
    return value_of_argument(sqlite3_column_value(statement, column));
}
