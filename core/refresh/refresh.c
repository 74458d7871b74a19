#include "core/refresh/refresh.h"

#include "core/base/text.h"
#include "core/refresh/apply.h"
#include "core/refresh/destination.h"
#include "core/refresh/guards.h"
#include "core/refresh/stage.h"
#include "core/refresh/survey.h"
#include "core/run/recall.h"

/* Shows the rules' progress as one step's. */
typedef struct Judging {
    Progress progress;
    const Work *work;
} Judging;

static Work work_new(Arena *arena, const Job *job, const RefreshOptions *options,
                     Diagnostics *diagnostics)
{
    Work work = {
        arena, options, diagnostics, ARENA_NEW(arena, Refresh), job, .target = job->targets.items};
    work.refresh->table = job->targets.count && work.target->name ? work.target->name : "the table";
    return work;
}

const char *refresh_obstacle(const Job *job)
{
    const BoundExtract *extract = job->extract;
    if (!extract)
        return "there is nothing to refresh: the monitor has no \"extract\"";
    if (job->targets.count != 1)
        return "a refresh needs a monitor with exactly one table";
    if (!job->targets.items->is_named || !job->targets.items->database.path)
        return "a refresh needs a dataset with a database and a table";
    if (!extract->query && !extract->pre_clean && !extract->expire)
        return "there is nothing to refresh: the extract has no query, preClean or expire";
    return NULL;
}

const Database *refresh_source(const Job *job)
{
    return job->extract->source.path ? &job->extract->source : &job->targets.items->database;
}

static bool is_possible(Work *work)
{
    const char *obstacle = refresh_obstacle(work->job);
    return !obstacle || work_fail(work, NULL, "%s", obstacle);
}

/* A part that is left out for an error or for want of a value must not be taken for one that was
 * never there: the rows would be cleaned, and none read. */
static bool is_complete(Work *work)
{
    const Extract *written = work->job->monitor->extract;
    const BoundExtract *bound = work->job->extract;
    const bool names_source = written->source.path || written->source.name;
    if (!bound->error && !written->query == !bound->query &&
        !written->pre_clean == !bound->pre_clean && !written->expire == !bound->expire &&
        written->key.count == bound->key.count && names_source == (bound->source.path != NULL))
        return true;
    return work_fail(work, NULL, "the extract cannot be used: %s",
                     bound->error ? bound->error : "a variable in it has no value");
}

static void add_notes(Work *work)
{
    Arena *arena = work->arena;
    Refresh *refresh = work->refresh;
    FOR_EACH (column, &work->columns)
        if (!column_is_written(column) && !column->is_key)
            LIST_PUSH(arena, &refresh->notes,
                      arena_printf(arena, "\"%s\" is generated, so the values read are not used",
                                   column->name));
    if (work->staged < refresh->figures.read)
        LIST_PUSH(arena, &refresh->notes,
                  arena_printf(arena, "%s read gave way to a later one with the same key",
                               text_counted(arena, refresh->figures.read - work->staged, "row")));
    const char *nearest =
        work->table ? NULL
                    : catalog_nearest_table(connection_catalog(work->connection), refresh->table);
    if (nearest)
        LIST_PUSH(arena, &refresh->notes,
                  arena_printf(arena, "%s is a new table, although there is one called %s",
                               refresh->table, nearest));
}

/* A query that reaches back further than `expire` brings back what that deletes. */
static bool note_overdue(Work *work)
{
    int64_t overdue = 0;
    if (work->expire && work->staged &&
        !work_count(work, &overdue, "SELECT count(*) FROM %s WHERE %s", work_from(work),
                    work->expire->sql))
        return false;
    if (overdue)
        LIST_PUSH(work->arena, &work->refresh->notes,
                  arena_printf(work->arena,
                               "expire still matches %s afterwards; should the query leave out "
                               "what has expired?",
                               text_counted(work->arena, overdue, "row")));
    return true;
}

/* All that can be found out without writing. */
static bool plan(Work *work)
{
    if (!destination_resolve(work) || !destination_probe(work) ||
        (work->job->extract->query && !stage_fill(work)) || !survey_table(work))
        return false;
    work->refresh->creates_table = !work->table;
    add_notes(work);
    guards_before_applying(work);
    return true;
}

static void show_judging(Progress *progress, const char *activity, double done)
{
    (void)activity;
    work_report(((Judging *)progress)->work, STEP_JUDGE, "running the rules", done);
}

static Outcome *judge(const Work *work)
{
    Arena *arena = work->arena;
    Job *job = ARENA_NEW(arena, Job);
    Target *target = ARENA_NEW(arena, Target);
    *job = *work->job;
    *target = *work->target;
    job->targets.items = target;
    target->checks.items = ARENA_ARRAY(arena, Check, target->checks.count);
    for (size_t i = 0; i < target->checks.count; i++)
        target->checks.items[i] = work->target->checks.items[i];

    Judging judging = {{show_judging}, work};
    RunOptions options = work->options->run;
    options.records = false;
    options.progress = &judging.progress;
    return run_job_on(arena, job, work->connection, &options, work->diagnostics);
}

bool result_undoes_refresh(const Result *result)
{
    return result->check->rule->is_high &&
           (result->status == STATUS_ERROR || result->status == STATUS_FAIL || result->unchecked);
}

static bool is_cancelled(Work *work)
{
    const char *reason = cancel_reason(work->options->run.cancel);
    if (reason)
        work_fail(work, NULL, "%s", reason);
    return reason;
}

/* REFRESH_POSSIBLE unless the figures and the objections so far rule it out. */
static RefreshEnd weigh(const Work *work)
{
    const Refresh *refresh = work->refresh, *confirmed = work->options->confirmed;
    if (refresh->objections.count && !work->options->is_forced)
        return REFRESH_REFUSED;
    return confirmed && refresh_outgrows(refresh, confirmed) ? REFRESH_OUTGROWN : REFRESH_POSSIBLE;
}

/* Everything up to the commit. */
static RefreshEnd attempt(Work *work, Outcome **outcome)
{
    if (!destination_lock(work) || !plan(work))
        return REFRESH_FAILED;
    /* Whoever goes on to force it must have seen every objection. */
    if (weigh(work) != REFRESH_POSSIBLE && !guards_need_outcome(work))
        return weigh(work);
    work->refresh->has_figures = (work->table || destination_create(work)) && apply_fates(work);
    if (!work->refresh->has_figures || !guards_after_applying(work) || !note_overdue(work))
        return REFRESH_FAILED;
    if (weigh(work) != REFRESH_POSSIBLE)
        return weigh(work);
    *outcome = work->target->checks.count ? judge(work) : NULL;
    if (is_cancelled(work))
        return REFRESH_FAILED;
    work->refresh->outcome = *outcome;
    if (sqlite3_get_autocommit(connection_handle(work->connection))) {
        work_fail(work, NULL, "a rule's error made SQLite roll the refresh back");
        return REFRESH_FAILED;
    }
    if (*outcome)
        FOR_EACH (result, &(*outcome)->results)
            if (result_undoes_refresh(result))
                return REFRESH_UNDONE;
    return REFRESH_POSSIBLE;
}

/* A COMMIT that fails must mean that nothing was committed. So it cannot be interrupted, but while
 * it waits for a lock; and the temporary tables, which SQLite would write out after the table if
 * they filled much of their cache, get one that they cannot fill. */
static RefreshEnd commit(Work *work)
{
    sqlite3 *handle = connection_handle(work->connection);
    work_report(work, STEP_COMMIT, "committing", 0);
    if (is_cancelled(work))
        return REFRESH_FAILED;
    sqlite3_progress_handler(handle, 0, NULL, NULL);
    if (work_execute(work, "PRAGMA temp.cache_size = 1000000000; COMMIT"))
        return REFRESH_APPLIED;
    const int code = sqlite3_extended_errcode(handle);
    const bool is_sure = (code & 0xFF) != SQLITE_IOERR || code == SQLITE_IOERR_WRITE;
    return is_sure ? REFRESH_FAILED : REFRESH_UNCERTAIN;
}

/* If the rollback fails it leaves a journal, from which the next to open the database does it. */
static void release(const Work *work)
{
    sqlite3 *handle = connection_handle(work->connection);
    connection_set_cancel(work->connection, NULL);
    if (!sqlite3_get_autocommit(handle))
        connection_execute(work->connection, "ROLLBACK");
    sqlite3_db_release_memory(handle);
}

const Refresh *refresh_run(Arena *arena, const Job *job, const RefreshOptions *options,
                           Diagnostics *diagnostics)
{
    Work work = work_new(arena, job, options, diagnostics);
    Refresh *refresh = work.refresh;
    const bool is_open = is_possible(&work) && is_complete(&work) && destination_open(&work, true);
    /* The outcome borrows from the connection's catalog. */
    connection_close_with(arena, work.connection);
    if (!is_open)
        return refresh;
    Outcome *outcome = NULL;
    refresh->end = attempt(&work, &outcome);
    if (refresh->end == REFRESH_POSSIBLE && !options->is_dry)
        refresh->end = commit(&work);
    release(&work);
    if (refresh->end == REFRESH_APPLIED && outcome && options->run.records && options->run.history)
        recall_record(arena, outcome, options->run.history, diagnostics);
    return refresh;
}

/* With no transaction, each statement holds its own read lock, and writers get in between. A slow
 * one gives way to them. */
const Refresh *refresh_forecast(Arena *arena, const Job *job, const RefreshOptions *options,
                                Diagnostics *diagnostics)
{
    Work work = work_new(arena, job, options, diagnostics);
    if (is_possible(&work) && destination_open(&work, false) && plan(&work))
        work.refresh->end = weigh(&work);
    connection_close(work.connection);
    return work.refresh;
}

void refresh_vet(Arena *arena, const Job *job, Connection *destination, Connection *source,
                 Diagnostics *diagnostics)
{
    Work work = work_new(arena, job, &(RefreshOptions){0}, diagnostics);
    work.connection = destination;
    if (destination && work.target->table)
        destination_resolve(&work);
    if (source && job->extract->query)
        sqlite3_finalize(stage_prepare_query(&work, source, false));
}

bool refresh_check(const Job *job, const Cancel *cancel, Diagnostics *diagnostics)
{
    const RefreshOptions options = {.run.cancel = cancel};
    Work work = work_new(diagnostics->arena, job, &options, diagnostics);
    const size_t errors = diagnostics->errors;
    if (destination_open(&work, false) && destination_resolve(&work) && job->extract->query) {
        Connection *source = stage_open_source(&work);
        sqlite3_finalize(source ? stage_prepare_query(&work, source, false) : NULL);
        connection_close(source);
    }
    connection_close(work.connection);
    return diagnostics->errors == errors;
}

ExitStatus refresh_exit_status(const Refresh *refresh, bool strict)
{
    if (refresh->end != REFRESH_POSSIBLE && refresh->end != REFRESH_APPLIED &&
        refresh->end != REFRESH_UNDONE)
        return EXIT_ERRED;
    return refresh->outcome ? outcome_exit_status(refresh->outcome, strict) : EXIT_PASSED;
}
