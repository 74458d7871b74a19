#include "core/run/backfill.h"

#include "core/base/text.h"
#include "core/history/store.h"
#include "core/value/quantity.h"
#include "core/value/zone.h"

/* A batch is what is in memory at once, and what one reading of a table serves. */
enum { BATCH_MAX_JOBS = 128, BATCH_MAX_CHECKS = 32768 };

static const int64_t century = 36525 * INSTANT_DAY;

static bool read_step(const Phrase *every, int64_t *step, Diagnostics *diagnostics)
{
    Number seconds = number_integer(INSTANT_DAY / INSTANT_SECOND);
    if (every &&
        (!duration_parse(every->text, every->length, &seconds) || number_as_double(seconds) < 1)) {
        diagnose_error(diagnostics, every,
                       "expected a step of at least a second, such as 1d, 6h or 1w");
        return false;
    }
    *step = (int64_t)MIN(number_as_double(seconds) * (double)INSTANT_SECOND, (double)century);
    return true;
}

/* From 08:00 on the 1st to the 14th, day by day, is meant to include the 14th. */
static Instant last_allowed(Instant to, int64_t step, const Zone *zone, Instant now)
{
    const WallTime midnight = wall_midnight(zone_to_wall(zone, to));
    if (step % INSTANT_DAY != 0 || to != zone_to_instant(zone, midnight))
        return to;
    return MIN(now, zone_to_instant(zone, midnight + INSTANT_DAY) - 1);
}

/* The times that clocks skip in spring fall on later ones, which are then not run again. */
static Instants steps(Arena *arena, Instant from, Instant to, int64_t step, const Zone *zone)
{
    Instants times = {0};
    WallTime wall = zone_to_wall(zone, from);
    for (Instant time = from; time <= to; time = zone_to_instant(zone, wall += step))
        if (times.count == 0 || time > times.items[times.count - 1])
            LIST_PUSH(arena, &times, time);
    return times;
}

Instants backfill_times(Arena *arena, const BackfillPeriod *period, const Zone *zone, Instant now,
                        Diagnostics *diagnostics)
{
    Instant from = 0, to = 0;
    int64_t step = 0;
    const bool has_from = trigger_time_parse(period->from, zone, &from, diagnostics);
    const bool has_to = trigger_time_parse(period->to, zone, &to, diagnostics);
    if (!read_step(period->every, &step, diagnostics) || !has_from || !has_to)
        return (Instants){0};
    const Instant last = last_allowed(to, step, zone, now);
    const int64_t count = (last - from) / step + 1;
    /* {{{now}}} is read a moment after `now`. */
    if (to > now + INSTANT_MINUTE)
        diagnose_error(diagnostics, period->to,
                       "this is in the future; a backfill covers the past");
    else if (last < from)
        diagnose_error(diagnostics, period->to, "this is before --from");
    else if (count > BACKFILL_MAX_RUNS)
        diagnose_error(diagnostics, period->every ? period->every : period->from,
                       "this makes %s, and the limit is %s", text_counted(arena, count, "run"),
                       text_grouped(arena, BACKFILL_MAX_RUNS));
    else
        return steps(arena, from, last, step, zone);
    return (Instants){0};
}

/* Gives how many checks take part. */
static size_t add_tallies(Arena *arena, Backfill *backfill)
{
    size_t taking_part = 0;
    FOR_EACH (target, &backfill->job->targets) {
        const Series *series = series_of_target(arena, backfill->job, target);
        for (size_t i = 0; i < target->checks.count; i++) {
            LIST_PUSH(arena, &backfill->tallies,
                      (BackfillTally){.target = target,
                                      .check = &target->checks.items[i],
                                      .left_out = !series[i].follows_trigger});
            taking_part += series[i].follows_trigger;
        }
    }
    return taking_part;
}

/* Every binding of one monitor has the same targets and checks. */
static void drop_left_out(Job *job, const BackfillTally *tally)
{
    size_t targets = 0;
    FOR_EACH (target, &job->targets) {
        size_t checks = 0;
        FOR_EACH (check, &target->checks)
            if (!(tally++)->left_out)
                target->checks.items[checks++] = *check;
        target->checks.count = checks;
        if (checks)
            job->targets.items[targets++] = *target;
    }
    job->targets.count = targets;
}

static Job *job_at(Arena *arena, const Backfill *backfill, Inputs inputs, Instant time)
{
    /* Warnings have been given once, and errors reach the results. */
    Diagnostics ignored = {.arena = arena};
    inputs.trigger_time = phrase_new(arena, "--from", instant_text(arena, time, zone_utc()));
    Job *job = job_bind(arena, backfill->job->monitor, &inputs, &ignored);
    drop_left_out(job, backfill->tallies.items);
    return job;
}

static bool looks_ahead(const Result *result, Instant trigger)
{
    const BoundFilter *filters[] = {result->target->filter, result->check->filter};
    bool has_window = false;
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (!filters[i])
            continue;
        if (filter_uses(filters[i]->filter)->trigger && filters[i]->windows.count == 0)
            return false;
        FOR_EACH (window, &filters[i]->windows) {
            if (window->to < trigger + century)
                return false;
            has_window = true;
        }
    }
    return has_window;
}

static void tally_outcome(Arena *arena, Backfill *backfill, const Outcome *outcome)
{
    const Scope *scope = &outcome->job->scope;
    const Result *result = outcome->results.items;
    FOR_EACH (tally, &backfill->tallies) {
        if (tally->left_out)
            continue;
        tally->statuses[result->status]++;
        tally->recorded += result->has_measured;
        tally->looks_ahead = tally->looks_ahead || looks_ahead(result, scope->trigger);
        if (result->status == STATUS_ERROR && !tally->error)
            tally->error =
                arena_printf(arena, "at %s: %s", instant_text(arena, scope->trigger, scope->zone),
                             result->notes.items[0]);
        result++;
    }
    backfill->runs++;
}

/* An error with no place in the monitor lies with a file, and would only come again. */
static const char *reason_to_stop(const Diagnostics *diagnostics)
{
    FOR_EACH (diagnostic, diagnostics)
        if (diagnostic->level == LEVEL_ERROR && !diagnostic->phrase)
            return diagnostic->message;
    return NULL;
}

/* Gives NULL, or why the backfill cannot go on. */
static const char *run_batch(Arena *arena, Backfill *backfill, const Inputs *inputs, size_t count,
                             RunOptions options)
{
    Arena *scratch = arena_new();
    Diagnostics diagnostics = {.arena = scratch};
    const double total = (double)backfill->times.count;
    ProgressPart progress =
        progress_part(options.progress, (double)backfill->runs / total, (double)count / total);
    options.progress = &progress.progress;
    options.records = true;

    Job *jobs[BATCH_MAX_JOBS] = {0};
    Outcome *outcomes[BATCH_MAX_JOBS];
    for (size_t i = 0; i < count; i++)
        jobs[i] = job_at(scratch, backfill, *inputs, backfill->times.items[backfill->runs + i]);
    run_series(scratch, jobs, count, &options, outcomes, &diagnostics);

    const char *stop = cancel_reason(options.cancel);
    stop = stop ? stop : reason_to_stop(&diagnostics);
    for (size_t i = 0; i < count && !stop; i++)
        tally_outcome(arena, backfill, outcomes[i]);
    stop = stop ? arena_strdup(arena, stop) : NULL;
    arena_free(scratch);
    return stop;
}

const Backfill *backfill_run(Arena *arena, const Job *job, const Inputs *inputs, Instants times,
                             const RunOptions *options, Diagnostics *diagnostics)
{
    Backfill *backfill = ARENA_NEW(arena, Backfill);
    *backfill = (Backfill){.job = job, .times = times};
    const size_t checks = add_tallies(arena, backfill);
    if (checks == 0)
        return backfill;
    const size_t batch = MAX(1, MIN(BATCH_MAX_JOBS, BATCH_MAX_CHECKS / checks));
    const char *stop =
        history_close(history_open(arena, options->history, HISTORY_WRITE, options->cancel));
    while (!stop && backfill->runs < times.count)
        stop =
            run_batch(arena, backfill, inputs, MIN(batch, times.count - backfill->runs), *options);
    if (stop)
        diagnose_error(diagnostics, NULL, "%s", stop);
    return backfill;
}
