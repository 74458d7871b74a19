#include "tests/support/connections.h"

#include "tests/support/testing.h"

static void release(void *connection)
{
    connection_close(connection);
}

Connection *connection_to(const Database *database, ConnectionOptions options)
{
    const char *error;
    Connection *connection = connection_open(test_arena, database, options, &error);
    if (!connection)
        fail_msg("%s", error);
    arena_on_free(test_arena, release, connection);
    return connection;
}

const char *connection_answer(Connection *connection, const char *sql)
{
    sqlite3_stmt *statement = connection_prepare(connection, sql);
    const int status = statement ? sqlite3_step(statement) : SQLITE_ERROR;
    const char *answer = "no row";
    if (status == SQLITE_ROW) {
        const char *text = (const char *)sqlite3_column_text(statement, 0);
        answer = arena_strdup(test_arena, text ? text : "NULL");
    } else if (status != SQLITE_DONE) {
        answer = arena_printf(test_arena, "error: %s", connection_error(test_arena, connection));
    }
    sqlite3_finalize(statement);
    return answer;
}
