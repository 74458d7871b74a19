#include "core/history/file.h"

#include "core/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define APPLICATION_ID "dqmH"

enum { FORMAT_VERSION = 1, APPLICATION_ID_OFFSET = 68, LOCK_POLL_MS = 2 };

/* Times are microseconds since 1970 in UTC. The application id is APPLICATION_ID as a number. */
static const char create_sql[] =
    "PRAGMA application_id = 0x64716d48;"
    "PRAGMA user_version = 1;"
    "CREATE TABLE result(series BLOB NOT NULL, time INTEGER NOT NULL, slice INTEGER,"
    " value NOT NULL, PRIMARY KEY(series, time)) WITHOUT ROWID;"
    "CREATE UNIQUE INDEX result_slice ON result(series, slice) WHERE slice NOTNULL;"
    "CREATE TABLE run(monitor TEXT NOT NULL, time INTEGER NOT NULL, status TEXT NOT NULL,"
    " score REAL, backfilled INTEGER NOT NULL, PRIMARY KEY(monitor, time)) WITHOUT ROWID;"
    /* At once, or a long transaction could fill the file before its header says whose it is. */
    "COMMIT; BEGIN IMMEDIATE";

static const char remedy[] = "move it aside or name another with --history";

/* Closing rolls back whatever was not committed. */
static void release(History *history)
{
    for (size_t i = 0; i < HISTORY_STATEMENT_COUNT; i++) {
        sqlite3_finalize(history->statements[i]);
        history->statements[i] = NULL;
    }
    sqlite3_close(history->database);
    history->database = NULL;
}

static bool fail_because(History *history, const char *cause)
{
    history->error =
        arena_printf(history->arena, "cannot %s the history %s: %s",
                     history->access == HISTORY_WRITE ? "write" : "read", history->path, cause);
    release(history);
    return false;
}

static bool refuse(History *history, const char *what)
{
    return fail_because(history, arena_printf(history->arena, "%s; %s", what, remedy));
}

void history_fail(History *history)
{
    const int code = sqlite3_errcode(history->database);
    const int system_code = sqlite3_system_errno(history->database);
    const char *message = sqlite3_errmsg(history->database);
    if (code == SQLITE_BUSY && cancel_reason(history->cancel))
        fail_because(history, cancel_reason(history->cancel));
    else if (code == SQLITE_BUSY)
        fail_because(history, "another process keeps it locked");
    else if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        refuse(history, arena_printf(history->arena, "it is damaged (%s)", message));
    else if (code == SQLITE_READONLY)
        fail_because(history, "it, or its folder, is read-only");
    else if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system_code)
        fail_because(history, strerror(system_code));
    else
        fail_because(history, message);
}

static bool succeeded(History *history, int code)
{
    if (code != SQLITE_OK)
        history_fail(history);
    return code == SQLITE_OK;
}

static bool execute(History *history, const char *sql)
{
    return succeeded(history, sqlite3_exec(history->database, sql, NULL, NULL, NULL));
}

static int keeps_waiting(void *argument, int tries)
{
    History *history = argument;
    if (tries == 0)
        history->give_up_at = monotonic_seconds() + LOCK_WAIT_SECONDS;
    sqlite3_sleep(LOCK_POLL_MS);
    return !cancel_reason(history->cancel) && monotonic_seconds() < history->give_up_at;
}

/* SQLite would make it readable by all. Its journal takes the file's mode. */
static int create_private(const char *path)
{
    const int cause = file_make_folders(path);
    if (cause)
        return cause;
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return errno == EEXIST ? 0 : errno;
    close(file);
    return 0;
}

static bool find_file(History *history, const char *path, struct stat *status)
{
    if (stat(path, status) == 0)
        return S_ISREG(status->st_mode) || fail_because(history, "it is not a regular file");
    int cause = errno;
    if (history->access == HISTORY_READ && (cause == ENOENT || cause == ENOTDIR))
        return false;
    if (cause == ENOENT)
        cause = create_private(path);
    return cause == 0 || fail_because(history, strerror(cause));
}

/* Looks at the bytes, since even a PRAGMA may recover or checkpoint somebody else's database. It
 * borrows SQLite's descriptor: closing one of our own would drop the process's locks. */
static bool is_ours(History *history)
{
    sqlite3_file *file = NULL;
    char id[sizeof APPLICATION_ID] = "";
    sqlite3_file_control(history->database, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xRead(file, id, sizeof id - 1, APPLICATION_ID_OFFSET);
    return strcmp(id, APPLICATION_ID) == 0 ||
           refuse(history, "it is damaged, or not a history of dqmon's");
}

static bool read_version(History *history, int *version)
{
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(history->database, "PRAGMA user_version", -1, &statement, NULL);
    if (!statement) {
        history_fail(history);
        return false;
    }
    if (sqlite3_step(statement) == SQLITE_ROW)
        *version = sqlite3_column_int(statement, 0);
    return succeeded(history, sqlite3_finalize(statement));
}

/* The rollback journal, unlike WAL, leaves one file that can be copied, and works on NFS. NORMAL
 * spares one sync of it, relying on its checksums. */
static void begin(History *history)
{
    const bool writes = history->access == HISTORY_WRITE;
    int version = 0;
    if (!execute(history, writes ? "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE" : "BEGIN") ||
        !read_version(history, &version))
        return;
    if (version > FORMAT_VERSION)
        fail_because(history, arena_printf(history->arena,
                                           "a newer dqmon wrote it (format %d, not %d); upgrade, "
                                           "or name another with --history",
                                           version, FORMAT_VERSION));
    else if (version == 0 && writes)
        execute(history, create_sql);
    else if (version == 0)
        release(history);
}

History *history_open(Arena *arena, const char *path, HistoryAccess access, const Cancel *cancel)
{
    History *history = ARENA_NEW(arena, History);
    *history = (History){.arena = arena, .path = path, .access = access, .cancel = cancel};
    if (!path) {
        if (access == HISTORY_WRITE)
            history->error = "there is no home folder to keep the history in; use --history";
        return history;
    }
    const char *real = path_real(arena, path);
    struct stat status = {0};
    /* A reader too may have to roll back what a killed run left. */
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (find_file(history, real, &status) &&
        succeeded(history, sqlite3_open_v2(real, &history->database, flags, NULL)) &&
        (status.st_size == 0 || is_ours(history))) {
        sqlite3_busy_handler(history->database, keeps_waiting, history);
        begin(history);
    }
    return history;
}

const char *history_close(History *history)
{
    if (history->database && execute(history, "COMMIT"))
        release(history);
    return history->error;
}
