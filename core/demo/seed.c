#include "core/demo/seed.h"

#include "core/base/text.h"
#include "core/run/backfill.h"
#include "core/value/zone.h"

enum { DAYS_OF_HISTORY = 60 };

/* At midnight, so that a second demo replaces these results and does not add to them. */
static Instants past_days(Arena *arena, Instant now)
{
    Instants times = {0};
    for (int days = DAYS_OF_HISTORY; days > 0; days--)
        LIST_PUSH(arena, &times, wall_midnight(now) - days * INSTANT_DAY);
    return times;
}

static bool is_kept(const Demo *demo, const char *path)
{
    FOR_EACH (kept, &demo->kept)
        if (text_equal(*kept, path))
            return true;
    return false;
}

static void seed_monitor(const char *path, Instant now, bool runs_now, RunOptions options,
                         Diagnostics *problems)
{
    Arena *arena = problems->arena;
    const Inputs inputs = {.trigger_time =
                               phrase_new(arena, "demo", instant_text(arena, now, zone_utc()))};
    Job *job = job_bind(arena, monitor_read(arena, path, problems), &inputs, problems);
    options.records = true;
    if (!problems->errors)
        backfill_run(arena, job, &inputs, past_days(arena, now), &options, problems);
    if (!problems->errors && runs_now)
        run_job(arena, job, &options, problems);
}

void demo_seed_history(const Demo *demo, Instant now, bool runs_now, const RunOptions *options,
                       Diagnostics *diagnostics)
{
    Diagnostics problems = {.arena = arena_new()};
    FOR_EACH (path, &demo->monitors)
        if (!problems.errors && !is_kept(demo, *path))
            seed_monitor(*path, now, runs_now, *options, &problems);
    if (problems.errors)
        diagnose(diagnostics, LEVEL_WARNING, NULL, (Span){0}, "the sample has no history: %s",
                 diagnostics_first_error(&problems, 0));
    arena_free(problems.arena);
}
