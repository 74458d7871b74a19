#include "core/scan/snapshot.h"

#include "core/base/parallel.h"
#include "core/db/catalog.h"
#include "core/db/sql.h"

enum { BYTES_PER_THREAD = 256 * 1024, MOST_THREADS = 64 };

static const double RETRY_SECONDS = 0.05;

struct Snapshot {
    Arena *arena;
    Strings schemas; /* quoted */
    Connection *connections[MOST_THREADS];
    size_t wanted, opened, active;
    bool is_borrowed;
    int64_t version;
};

Snapshot *snapshot_new(Arena *arena, Connection *first, unsigned threads)
{
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
    *snapshot = (Snapshot){.arena = arena, .connections = {first}, .opened = 1, .active = 1};
    snapshot->wanted = MIN(threads ? threads : core_count(), MOST_THREADS);
    LIST_PUSH(arena, &snapshot->schemas, "main");
    FOR_EACH (attachment, &connection_database(first)->attachments)
        LIST_PUSH(arena, &snapshot->schemas, sql_name(arena, attachment->schema));
    return snapshot;
}

/* Asking takes each schema's read lock, which BEGIN alone does not. */
static bool sum_pragma(Arena *arena, const Snapshot *snapshot, size_t thread, const char *pragma,
                       int64_t *sum)
{
    *sum = 0;
    FOR_EACH (schema, &snapshot->schemas) {
        int64_t value;
        const char *sql = arena_printf(arena, "PRAGMA %s.%s", *schema, pragma);
        if (!connection_integer(snapshot->connections[thread], sql, &value))
            return false;
        *sum += value;
    }
    return true;
}

/* Gives the number of threads that the database is worth and has connections for. */
static size_t open_others(Arena *arena, Snapshot *snapshot)
{
    Connection *first = snapshot->connections[0];
    const ConnectionOptions options = connection_options(first);
    int64_t pages = 0, page_size = 0;
    if (snapshot->wanted > 1 && sum_pragma(arena, snapshot, 0, "page_count", &pages))
        connection_integer(first, "PRAGMA page_size", &page_size);
    const size_t worth = MIN(snapshot->wanted, (size_t)(pages * page_size / BYTES_PER_THREAD) + 1);
    while (snapshot->opened < worth) {
        const char *error;
        Connection *other = connection_open(arena, connection_database(first), options, &error);
        if (!other)
            break;
        connection_close_with(snapshot->arena, other);
        snapshot->connections[snapshot->opened++] = other;
    }
    for (size_t i = 1; i < snapshot->opened; i++) {
        connection_set_zone(snapshot->connections[i], options.zone);
        connection_set_cancel(snapshot->connections[i], options.cancel);
    }
    /* The others may then have opened another file than the first did. */
    return connection_was_replaced(first) ? 1 : MIN(worth, snapshot->opened);
}

/* The first connection locks last, so its version vouches for the others' too. */
static const char *lock(Arena *arena, Snapshot *snapshot)
{
    for (size_t i = snapshot->active; i--;) {
        if (connection_execute(snapshot->connections[i], "BEGIN") &&
            sum_pragma(arena, snapshot, i, "data_version", &snapshot->version))
            continue;
        const char *error = connection_error(arena, snapshot->connections[i]);
        snapshot_end(snapshot);
        return error;
    }
    return NULL;
}

static const char *lock_together(Arena *arena, Snapshot *snapshot)
{
    const double deadline = monotonic_seconds() + RETRY_SECONDS;
    for (;;) {
        int64_t before;
        if (!sum_pragma(arena, snapshot, 0, "data_version", &before))
            return connection_error(arena, snapshot->connections[0]);
        const char *error = lock(arena, snapshot);
        if (error || snapshot->active == 1 || snapshot->version == before)
            return error;
        snapshot_end(snapshot);
        if (monotonic_seconds() > deadline)
            snapshot->active = 1;
    }
}

const char *snapshot_begin(Arena *arena, Snapshot *snapshot)
{
    Connection *first = snapshot->connections[0];
    snapshot->is_borrowed = !sqlite3_get_autocommit(connection_handle(first));
    snapshot->active = 1;
    const char *error = NULL;
    int64_t version;
    /* Alone at first, so that a locked database is waited for only once. */
    if (!sum_pragma(arena, snapshot, 0, "data_version", &version))
        return connection_error(arena, first);
    if (!snapshot->is_borrowed) {
        snapshot->active = open_others(arena, snapshot);
        error = lock_together(arena, snapshot);
    }
    if (!error)
        catalog_refresh(connection_catalog(first));
    return error;
}

void snapshot_end(Snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->active && !snapshot->is_borrowed; i++) {
        Connection *connection = snapshot->connections[i];
        const Cancel *cancel = connection_options(connection).cancel;
        connection_set_cancel(connection, NULL);
        if (!sqlite3_get_autocommit(connection_handle(connection)))
            connection_execute(connection, "ROLLBACK");
        connection_set_cancel(connection, cancel);
    }
}

bool snapshot_blocks_writers(const Snapshot *snapshot)
{
    int64_t blocks = 1;
    connection_integer(snapshot->connections[0],
                       "SELECT journal_mode <> 'wal' FROM pragma_journal_mode", &blocks);
    return !snapshot->is_borrowed && (blocks || snapshot->schemas.count > 1);
}

const char *snapshot_pause(Arena *arena, Snapshot *snapshot)
{
    snapshot_end(snapshot);
    return lock(arena, snapshot);
}

int64_t snapshot_version(const Snapshot *snapshot)
{
    return snapshot->version;
}

size_t snapshot_threads(const Snapshot *snapshot)
{
    return snapshot->active;
}

Connection *snapshot_connection(const Snapshot *snapshot, size_t thread)
{
    return snapshot->connections[thread];
}
