/* Whether a job fits its databases, found without reading any rows. */
#include "core/bind/job.h"

typedef struct Inspection {
    const Job *job;
    const Cancel *cancel;
    Diagnostics *diagnostics;
    Connection *connection;
    const Database *tried; /* the last, which the connection is to if there is one */
    size_t unusable;       /* errors that say so */
} Inspection;

static Connection *connect_to(Inspection *inspection, const Database *database)
{
    if (!database->path)
        return NULL;
    if (inspection->tried && database_equal(inspection->tried, database))
        return inspection->connection;
    const ConnectionOptions options = {.zone = inspection->job->scope.zone,
                                       .cancel = inspection->cancel};
    const char *error;
    connection_close(inspection->connection);
    inspection->connection =
        connection_open(inspection->diagnostics->arena, database, options, &error);
    inspection->tried = database;
    if (!inspection->connection) {
        diagnose_error(inspection->diagnostics, NULL, "%s", error);
        inspection->unusable++;
    }
    return inspection->connection;
}

static void inspect_sql(const Inspection *inspection, const Filter *filter, const Target *target)
{
    const FilterPlace place = {.connection = inspection->connection,
                               .table = target ? target->table : NULL,
                               .alias = target ? target->alias : NULL};
    if (filter)
        filter_bind(inspection->diagnostics->arena, filter, &place, inspection->diagnostics);
}

static void inspect_target(Inspection *inspection, const Target *original)
{
    Arena *arena = inspection->diagnostics->arena;
    const BoundExtract *extract = inspection->job->extract;
    if (!connect_to(inspection, &original->database))
        return;
    Target target = *original;
    target.checks.items = ARENA_ARRAY(arena, Check, target.checks.count);
    for (size_t i = 0; i < target.checks.count; i++)
        target.checks.items[i] = original->checks.items[i];
    Diagnostics found = {.arena = arena};
    target_resolve(arena, &target, inspection->connection, &found);
    /* The first refresh makes the table. */
    const bool is_to_be_made = !target.table && extract && extract->query;
    FOR_EACH (diagnostic, &found) {
        if (is_to_be_made) {
            diagnostic->level = LEVEL_WARNING;
            diagnostic->message =
                arena_printf(arena, "%s (a refresh creates a missing table)", diagnostic->message);
        }
        diagnostics_add(inspection->diagnostics, diagnostic);
    }
    if (extract && target.table) {
        inspect_sql(inspection, extract->pre_clean, &target);
        inspect_sql(inspection, extract->expire, &target);
    }
    if (extract && extract->query && !extract->error &&
        connect_to(inspection, extract->source.path ? &extract->source : &original->database))
        inspect_sql(inspection, extract->query, NULL);
}

Fitness job_check(const Job *job, const Cancel *cancel, Diagnostics *diagnostics)
{
    const size_t errors = diagnostics->errors;
    Inspection inspection = {.job = job, .cancel = cancel, .diagnostics = diagnostics};
    FOR_EACH (target, &job->targets)
        inspect_target(&inspection, target);
    connection_close(inspection.connection);
    if (diagnostics->errors - errors > inspection.unusable)
        return FITNESS_MISMATCH;
    return inspection.unusable ? FITNESS_DATABASE_UNUSABLE : FITNESS_FITS;
}
