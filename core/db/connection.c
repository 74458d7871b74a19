#include "core/db/connection_state.h"

#include "core/base/text.h"
#include "core/db/database_file.h"
#include "core/db/functions.h"
#include "core/db/sql.h"

enum { STEPS_BETWEEN_CANCEL_CHECKS = 2000, LONGEST_NAP_MILLISECONDS = 10 };

/* Well under the few seconds that programs commonly wait for a lock. */
static const double WRITER_WAIT_SECONDS = 0.5;

/* SQLite's default. Some builds allow more, and a monitor should be valid on all machines or none.
 */
enum { DEEPEST_EXPRESSION = 1000 };

/* Counting memory takes a lock that all threads share. This must precede any use of SQLite. */
__attribute__((constructor)) static void configure_sqlite(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static bool is_cancelled(const Connection *connection)
{
    return cancel_reason(connection->options.cancel) != NULL;
}

/* SQLite tells that a writer has begun, not whether it waits to commit. In WAL mode, where readers
 * are in nobody's way, writers do not take this lock. */
static bool holds_up_writer(const Connection *connection, const char *schema)
{
    sqlite3_file *file = NULL;
    int is_reserved = 0;
    if (sqlite3_txn_state(connection->handle, schema) == SQLITE_TXN_READ)
        sqlite3_file_control(connection->handle, schema, SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods)
        file->pMethods->xCheckReservedLock(file, &is_reserved);
    return is_reserved;
}

static bool must_give_way(Connection *connection)
{
    bool has_writer = holds_up_writer(connection, "main");
    FOR_EACH (attachment, &connection->database.attachments)
        has_writer = has_writer || holds_up_writer(connection, attachment->schema);
    if (!has_writer)
        connection->writer_since = 0;
    else if (connection->writer_since == 0)
        connection->writer_since = monotonic_seconds();
    return has_writer && monotonic_seconds() - connection->writer_since >= WRITER_WAIT_SECONDS;
}

static int must_stop(void *object)
{
    Connection *connection = object;
    return is_cancelled(connection) || (connection->options.gives_way && must_give_way(connection));
}

static int wait_for_lock(void *object, int tries)
{
    Connection *connection = object;
    if (tries == 0)
        connection->waiting_since = monotonic_seconds();
    if (connection->options.impatient || is_cancelled(connection) ||
        monotonic_seconds() - connection->waiting_since >= LOCK_WAIT_SECONDS)
        return false;
    sqlite3_sleep(MIN(tries + 1, LONGEST_NAP_MILLISECONDS));
    return true;
}

/* What a SELECT can name that does more than read. */
static bool has_side_effects(int action, const char *table, const char *function)
{
    if (action == SQLITE_READ)
        return text_same_name(table, "pragma_optimize");
    return action == SQLITE_FUNCTION &&
           (text_same_name(function, "load_extension") || text_same_name(function, "optimize") ||
            text_same_name(function, "fts3_tokenizer"));
}

/* A statement's first request says what kind it is. Within a SELECT, requests to write come only
 * from virtual tables, which prepare all their statements as they are opened. */
static int authorize(void *object, int action, const char *first, const char *second,
                     const char *schema, const char *trigger)
{
    (void)schema, (void)trigger;
    Connection *connection = object;
    if (connection->access == ACCESS_SELECT)
        connection->access = action == SQLITE_SELECT ? ACCESS_READ : ACCESS_NONE;
    const bool is_allowed =
        connection->access == ACCESS_ALL ||
        (connection->access == ACCESS_READ && !has_side_effects(action, first, second));
    return is_allowed ? SQLITE_OK : SQLITE_DENY;
}

static bool open_handle(Connection *connection, const char *file)
{
    static const int switched_off[] = {SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_DQS_DDL,
                                       SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION,
                                       SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER};
    const int mode = connection->options.writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    if (sqlite3_open_v2(file, &connection->handle, mode | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        return false;
    sqlite3 *handle = connection->handle;
    for (size_t i = 0; i < COUNT_OF(switched_off); i++)
        sqlite3_db_config(handle, switched_off[i], 0, NULL);
    sqlite3_limit(handle, SQLITE_LIMIT_EXPR_DEPTH, DEEPEST_EXPRESSION);
    sqlite3_busy_handler(handle, wait_for_lock, connection);
    sqlite3_progress_handler(handle, STEPS_BETWEEN_CANCEL_CHECKS, must_stop, connection);
    sqlite3_set_authorizer(handle, authorize, connection);
    /* SQLite lowers the size to the most that it was built for. */
    return sql_functions_add(handle, &connection->options) &&
           (connection->options.unmapped ||
            connection_execute(connection, "PRAGMA mmap_size = 1099511627776"));
}

/* Opens the database itself, or with a `schema` an attachment. Gives a complaint, or NULL. */
static const char *add_file(Connection *connection, const char *path, const char *schema)
{
    Arena *arena = connection->arena;
    const char *complaint;
    const char *file = database_file_locate(arena, path, connection->options.writable, &complaint);
    if (!file)
        return complaint;
    LIST_PUSH(arena, &connection->files, file);

    const char *sql = schema ? arena_printf(arena, "ATTACH %s AS %s", sql_string(arena, file),
                                            sql_string(arena, schema))
                             : "SELECT 1 FROM sqlite_schema LIMIT 1";
    sqlite3 *hold;
    int64_t ignored;
    complaint = database_file_guard(arena, file, wait_for_lock, connection, &hold);
    if (!complaint && !((schema || open_handle(connection, file)) &&
                        connection_integer(connection, sql, &ignored)))
        complaint = connection_failure(arena, connection, file);
    sqlite3_close(hold);
    database_file_free_companions(arena, file);
    return complaint;
}

static Database database_copy(Arena *arena, const Database *database)
{
    Database copy = {.path = arena_strdup(arena, database->path)};
    FOR_EACH (attachment, &database->attachments)
        LIST_PUSH(arena, &copy.attachments,
                  (Attachment){arena_strdup(arena, attachment->schema),
                               arena_strdup(arena, attachment->path)});
    return copy;
}

Connection *connection_open(Arena *arena, const Database *database, ConnectionOptions options,
                            const char **error)
{
    Arena *own = arena_new();
    Connection *connection = ARENA_NEW(own, Connection);
    *connection = (Connection){own, .database = database_copy(own, database), .options = options};
    connection_set_zone(connection, options.zone);

    const char *path = database->path, *complaint = add_file(connection, path, NULL);
    for (size_t i = 0; !complaint && i < database->attachments.count; i++) {
        path = database->attachments.items[i].path;
        complaint = add_file(connection, path, database->attachments.items[i].schema);
    }
    if (!complaint)
        return connection;
    *error = arena_printf(arena, "%s: %s", path, complaint);
    connection_close(connection);
    return NULL;
}

void connection_close(Connection *connection)
{
    if (!connection)
        return;
    sqlite3_close_v2(connection->handle);
    arena_free(connection->arena);
}

static void close_object(void *connection)
{
    connection_close(connection);
}

void connection_close_with(Arena *arena, Connection *connection)
{
    arena_on_free(arena, close_object, connection);
}

bool connection_was_replaced(const Connection *connection)
{
    int moved = 0;
    sqlite3_file_control(connection->handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    FOR_EACH (attachment, &connection->database.attachments)
        if (!moved)
            sqlite3_file_control(connection->handle, attachment->schema, SQLITE_FCNTL_HAS_MOVED,
                                 &moved);
    return moved;
}

sqlite3 *connection_handle(const Connection *connection)
{
    return connection->handle;
}

const Database *connection_database(const Connection *connection)
{
    return &connection->database;
}

ConnectionOptions connection_options(const Connection *connection)
{
    return connection->options;
}

void connection_set_zone(Connection *connection, const Zone *zone)
{
    connection->options.zone = zone ? zone : zone_utc();
}

void connection_set_cancel(Connection *connection, const Cancel *cancel)
{
    connection->options.cancel = cancel;
}

/* Whether anything but comments and semicolons is left. */
static bool has_more(Connection *connection, const char *rest)
{
    sqlite3_stmt *next = NULL;
    connection->access = ACCESS_NONE;
    while (*rest && !next)
        if (sqlite3_prepare_v2(connection->handle, rest, -1, &next, &rest) != SQLITE_OK) {
            /* The refusal is the failure to report, so SQLite's own is cleared. */
            sqlite3_exec(connection->handle, "", NULL, NULL, NULL);
            return true;
        }
    const bool found = next != NULL;
    sqlite3_finalize(next);
    return found;
}

sqlite3_stmt *connection_prepare(Connection *connection, const char *sql)
{
    sqlite3_stmt *statement;
    const char *rest;
    connection->access = ACCESS_SELECT;
    connection->refusal = "only a SELECT is allowed here: SQL in a monitor can only read";
    if (sqlite3_prepare_v2(connection->handle, sql, -1, &statement, &rest) == SQLITE_OK &&
        connection->access == ACCESS_READ && sqlite3_stmt_readonly(statement))
        connection->refusal =
            has_more(connection, rest) ? "only one statement is allowed here" : NULL;
    connection->access = ACCESS_ALL;
    if (!connection->refusal)
        return statement;
    sqlite3_finalize(statement);
    return NULL;
}

bool connection_execute(Connection *connection, const char *sql)
{
    connection->refusal = NULL;
    return sqlite3_exec(connection->handle, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool first_integer(Connection *connection, const char *sql, int64_t *integer)
{
    sqlite3_stmt *statement;
    connection->refusal = NULL;
    if (sqlite3_prepare_v2(connection->handle, sql, -1, &statement, NULL) != SQLITE_OK)
        return false;
    *integer = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    return sqlite3_finalize(statement) == SQLITE_OK;
}

bool connection_integer(Connection *connection, const char *sql, int64_t *integer)
{
    if (first_integer(connection, sql, integer))
        return true;
    if (sqlite3_errcode(connection->handle) != SQLITE_READONLY)
        return false;
    /* Every piece of work starts with such a reading, so this is where a hot journal shows. */
    bool is_recovered = false;
    FOR_EACH (file, &connection->files)
        is_recovered |= database_file_recover(connection->arena, *file, wait_for_lock, connection);
    return is_recovered && first_integer(connection, sql, integer);
}

bool database_equal(const Database *a, const Database *b)
{
    if (!text_equal(a->path, b->path) || a->attachments.count != b->attachments.count)
        return false;
    for (size_t i = 0; i < a->attachments.count; i++) {
        const Attachment *first = &a->attachments.items[i], *second = &b->attachments.items[i];
        if (!text_same_name(first->schema, second->schema) ||
            !text_equal(first->path, second->path))
            return false;
    }
    return true;
}
