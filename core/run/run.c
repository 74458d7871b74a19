#include "core/run/run.h"

#include "core/run/recall.h"
#include "core/run/series.h"

typedef struct Run {
    Arena *arena;
    Pool *pool;
    RunOptions options;
    Diagnostics *diagnostics;
    ProgressPart table_progress;
    bool is_series;
} Run;

typedef LIST(Assessment *) Assessments;

/* An outcome with room for every result, and an assessment of each target that has checks. */
static Outcome *lay_out(Arena *arena, Job *job, Assessments *assessments)
{
    Outcome *outcome = ARENA_NEW(arena, Outcome);
    outcome->job = job;
    FOR_EACH (target, &job->targets)
        FOR_EACH (check, &target->checks)
            LIST_PUSH(arena, &outcome->results,
                      (Result){.target = target, .check = check, .threshold = ""});
    size_t first = 0;
    FOR_EACH (target, &job->targets) {
        if (!target->checks.count)
            continue;
        Assessment *assessment = ARENA_NEW(arena, Assessment);
        *assessment = (Assessment){job, target, outcome->results.items + first, NULL};
        LIST_PUSH(arena, assessments, assessment);
        first += target->checks.count;
    }
    return outcome;
}

/* Takes the first of `waiting` out, with all the others on its database. */
static Assessments take_database(Arena *arena, Assessments *waiting)
{
    const Database *database = &waiting->items[0]->target->database;
    Assessments taken = {0};
    size_t left = 0;
    FOR_EACH (assessment, waiting) {
        const Database *own = &(*assessment)->target->database;
        if (own == database || (own->path && database->path && database_equal(own, database)))
            LIST_PUSH(arena, &taken, *assessment);
        else
            waiting->items[left++] = *assessment;
    }
    waiting->count = left;
    return taken;
}

static void assess_database(Run *run, const Assessments *assessments)
{
    const Assessment *first = assessments->items[0];
    Visit visit = {.arena = run->arena, .options = &run->options, .diagnostics = run->diagnostics};
    const char *error = visit_begin(&visit, run->pool, first->target, first->job->scope.zone);
    if (error) {
        FOR_EACH (assessment, assessments)
            assess_impossible(run->arena, *assessment, error);
        return;
    }
    FOR_EACH (assessment, assessments)
        visit_resolve(&visit, (*assessment)->target);
    for (size_t done = 0, count; done < assessments->count; done += count) {
        Assessment *const *rest = assessments->items + done;
        Arena *sets = arena_new();
        count = assessments->count - done;
        count = run->is_series ? series_share_out(&visit, sets, rest, count) : count;
        for (size_t i = 0; i < count; i++) {
            assess_target(&visit, rest[i]);
            progress_update(run->options.progress, rest[i]->target->name, 1);
            run->table_progress.start += run->table_progress.share;
        }
        arena_free(sets);
    }
    visit_end(&visit);
}

static void run_all(Run run, Job *const *jobs, size_t count, Outcome **outcomes)
{
    Assessments waiting = {0};
    for (size_t i = 0; i < count; i++)
        outcomes[i] = lay_out(run.arena, jobs[i], &waiting);
    run.table_progress = progress_part(run.options.progress, 0, 1 / (double)MAX(waiting.count, 1));
    run.options.progress = &run.table_progress.progress;
    while (waiting.count) {
        const Assessments taken = take_database(run.arena, &waiting);
        assess_database(&run, &taken);
    }
}

Outcome *run_job_in(Arena *arena, Job *job, Pool *pool, const RunOptions *options,
                    Diagnostics *diagnostics)
{
    Outcome *outcome;
    run_all((Run){.arena = arena, .pool = pool, .options = *options, .diagnostics = diagnostics},
            &job, 1, &outcome);
    recall_history(arena, outcome, options, diagnostics);
    return outcome;
}

Outcome *run_job(Arena *arena, Job *job, const RunOptions *options, Diagnostics *diagnostics)
{
    return run_job_in(arena, job, pool_new(arena), options, diagnostics);
}

Outcome *run_job_on(Arena *arena, Job *job, Connection *connection, const RunOptions *options,
                    Diagnostics *diagnostics)
{
    Pool *pool = pool_new(arena);
    pool->borrowed = connection;
    return run_job_in(arena, job, pool, options, diagnostics);
}

void run_series(Arena *arena, Job *const *jobs, size_t count, const RunOptions *options,
                Outcome **outcomes, Diagnostics *diagnostics)
{
    const Run run = {.arena = arena,
                     .pool = pool_new(arena),
                     .options = *options,
                     .diagnostics = diagnostics,
                     .is_series = true};
    run_all(run, jobs, count, outcomes);
    recall_series(arena, outcomes, count, options, diagnostics);
}
