/* SQLite's failures in users' words. */
#include "core/db/connection_state.h"

#include "core/base/text.h"
#include "core/db/database_file.h"

#include <string.h>

static const struct {
    const char *start, *remedy;
} REMEDIES[] = {
    {"no such collation sequence",
     "it is defined by the program that made the database; add COLLATE BINARY or NOCASE"},
    {"no such module", "the table needs an SQLite extension, and dqmon loads none; copy its rows "
                       "to an ordinary table"},
    {"no query solution", "the table's key may have a collation that only the program that made "
                          "the database knows"},
    {"unknown function", "a generated column or a view needs it, and only the program that made "
                         "the database has it"},
    {"not authorized", "SQL in a monitor can only read"},
    {"malformed database schema",
     "the database is damaged, or needs a newer SQLite; PRAGMA integrity_check says which"},
};

static const char *with_remedy(Arena *arena, const char *message)
{
    for (size_t i = 0; i < COUNT_OF(REMEDIES); i++)
        if (text_starts_with(message, REMEDIES[i].start))
            return arena_printf(arena, "%s; %s", message, REMEDIES[i].remedy);
    return NULL;
}

static const char *lock_failure(Arena *arena, const Connection *connection)
{
    const char *reason = cancel_reason(connection->options.cancel);
    if (reason)
        return arena_printf(arena, "%s while the database was locked", reason);
    if (monotonic_seconds() - connection->waiting_since < LOCK_WAIT_SECONDS ||
        connection->options.impatient || connection->waiting_since == 0)
        return "the database is locked by another program";
    return arena_printf(
        arena,
        "the database is still locked by another program after %d s; try again when "
        "it has finished",
        LOCK_WAIT_SECONDS);
}

static const char *file_failure(Arena *arena, const Connection *connection, const char *file)
{
    const char *obstacle = database_file_obstacle(arena, file, connection->options.writable);
    if (obstacle)
        return obstacle;
    if (sqlite3_extended_errcode(connection->handle) == SQLITE_READONLY_ROLLBACK)
        return "a writer was killed and left a journal; run again, and it will be rolled back";
    const char *message = sqlite3_errmsg(connection->handle);
    const int cause = sqlite3_system_errno(connection->handle);
    if (cause && sqlite3_errcode(connection->handle) != SQLITE_READONLY)
        return arena_printf(arena, "%s: %s", message, strerror(cause));
    return arena_strdup(arena, message);
}

const char *connection_failure(Arena *arena, const Connection *connection, const char *file)
{
    const char *message = sqlite3_errmsg(connection->handle),
               *remedied = with_remedy(arena, message);
    const char *reason = cancel_reason(connection->options.cancel);
    switch (sqlite3_errcode(connection->handle)) {
    case SQLITE_OK:
    case SQLITE_AUTH:
        if (connection->refusal)
            return connection->refusal;
        break;
    case SQLITE_INTERRUPT:
        if (!reason && connection->writer_since > 0)
            return "gave way to another program that is writing to the database";
        return reason ? reason : "interrupted";
    case SQLITE_BUSY:
        return lock_failure(arena, connection);
    case SQLITE_NOTADB:
        return "the file is not a database: it is of another kind than SQLite's, or encrypted";
    case SQLITE_CORRUPT:
        return remedied ? remedied
                        : "the database is corrupt (its disk image is malformed); restore it, or "
                          "salvage it with the sqlite3 shell's .recover";
    case SQLITE_FULL:
        return "the disk is full: the database's, or that of temporary files, which TMPDIR chooses";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return file_failure(arena, connection, file);
    default:
        break;
    }
    return remedied ? remedied : arena_strdup(arena, message);
}

static bool is_fault_of_file(const Connection *connection)
{
    static const int codes[] = {SQLITE_BUSY,  SQLITE_NOTADB,   SQLITE_CORRUPT, SQLITE_READONLY,
                                SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_PERM,    SQLITE_PROTOCOL};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (sqlite3_errcode(connection->handle) == codes[i])
            return true;
    return false;
}

const char *connection_error(Arena *arena, const Connection *connection)
{
    const char *failure = connection_failure(arena, connection, connection->files.items[0]);
    /* SQLite does not say which of several files is at fault. */
    if (is_fault_of_file(connection) && !connection->database.attachments.count)
        return arena_printf(arena, "%s: %s", connection->database.path, failure);
    return failure;
}

bool connection_is_unusable(const Connection *connection)
{
    const int code = sqlite3_errcode(connection->handle);
    return is_fault_of_file(connection) || code == SQLITE_INTERRUPT || code == SQLITE_FULL ||
           code == SQLITE_NOMEM;
}
