#include "core/run/session.h"

#include "core/value/zone.h"

enum { DEFAULT_MEMORY_LIMIT = 1 << 30 };

static void close_sessions(void *object)
{
    const Pool *pool = object;
    FOR_EACH (session, &pool->sessions)
        arena_free(session->arena);
}

Pool *pool_new(Arena *arena)
{
    Pool *pool = ARENA_NEW(arena, Pool);
    pool->arena = arena;
    arena_on_free(arena, close_sessions, pool);
    return pool;
}

static Session *find_session(Pool *pool, const Database *database)
{
    FOR_EACH (session, &pool->sessions) {
        if (pool->borrowed)
            return session;
        if (!database_equal(connection_database(session->connection), database))
            continue;
        if (!pool->is_live || !connection_was_replaced(session->connection))
            return session;
        arena_free(session->arena);
        *session = pool->sessions.items[--pool->sessions.count];
        break;
    }
    return NULL;
}

static Session *add_session(Pool *pool, Connection *connection, unsigned threads)
{
    Arena *arena = arena_new();
    if (!pool->borrowed)
        connection_close_with(arena, connection);
    const Session session = {arena, connection, snapshot_new(arena, connection, threads),
                             memo_new(arena)};
    LIST_PUSH(pool->arena, &pool->sessions, session);
    return &pool->sessions.items[pool->sessions.count - 1];
}

const char *visit_begin(Visit *visit, Pool *pool, const Target *target, const Zone *zone)
{
    const Database *database = &target->database;
    /* Mapped pages count as resident, so whoever sets a limit would see it broken. */
    const ConnectionOptions options = {
        .zone = zone, .cancel = visit->options->cancel, .unmapped = visit->options->memory_limit};
    const char *error = database->path ? cancel_reason(options.cancel) : target->error;
    if (error)
        return error;
    const Session *session = find_session(pool, database);
    if (!session) {
        Connection *connection = pool->borrowed
                                     ? pool->borrowed
                                     : connection_open(visit->arena, database, options, &error);
        if (!connection)
            return error;
        session = add_session(pool, connection, visit->options->jobs);
    }
    if (!pool->borrowed) {
        connection_set_zone(session->connection, zone);
        connection_set_cancel(session->connection, options.cancel);
    }
    if ((error = snapshot_begin(visit->arena, session->snapshot)))
        return error;
    visit->connection = session->connection;
    visit->snapshot = session->snapshot;
    visit->memo = session->memo;
    visit->is_live = pool->is_live;
    visit->version = snapshot_version(session->snapshot);
    memo_renew(visit->memo, visit->version);
    return NULL;
}

void visit_end(const Visit *visit)
{
    snapshot_end(visit->snapshot);
}

size_t visit_memory_limit(const Visit *visit)
{
    return visit->options->memory_limit ? visit->options->memory_limit : DEFAULT_MEMORY_LIMIT;
}

bool visit_was_disturbed(const Visit *visit)
{
    return snapshot_version(visit->snapshot) != visit->version;
}

const char *visit_resolve(const Visit *visit, Target *target)
{
    if (!target->table)
        target_resolve(visit->arena, target, visit->connection, visit->diagnostics);
    return target->error;
}

Scan visit_scan(const Visit *visit, const Target *target)
{
    return (Scan){.arena = visit->arena,
                  .snapshot = visit->snapshot,
                  .table = target->table,
                  .from = target->from,
                  .layout = memo_layout(visit->memo, visit->connection, target->table),
                  .progress = visit->options->progress,
                  .yields = visit->is_live};
}

const char *visit_table_key(const Visit *visit, const Target *target)
{
    const Zone *zone = connection_options(visit->connection).zone;
    return memo_key(visit->arena, target->from, zone_name(zone));
}

const char *visit_probe(const Visit *visit, const BoundFilter *filter, Strings *notes)
{
    if (!filter)
        return NULL;
    Diagnostics found = {.arena = visit->diagnostics->arena};
    filter_probe(filter, visit->connection, memo_blank_columns(visit->memo), &found);
    FOR_EACH (diagnostic, &found) {
        if (diagnostic->level == LEVEL_WARNING && !diagnostic->fix.text)
            LIST_PUSH(visit->arena, notes, diagnostic->message);
        else
            diagnostics_add(visit->diagnostics, diagnostic);
    }
    return diagnostics_first_error(&found, 0);
}
