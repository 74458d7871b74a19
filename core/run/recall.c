#include "core/run/recall.h"

#include "core/base/file.h"
#include "core/history/drift.h"
#include "core/run/timeline.h"
#include "core/run/verdict.h"

#include <math.h>

enum { TREND_LENGTH = 24 };

typedef struct Recall {
    Arena *arena;
    History *history;
    const Cancel *cancel;
    bool judges, wants_trends, records, backfills;
} Recall;

static bool has_baseline(const Result *result)
{
    return result->check->rule->baseline.kind != BASELINE_NONE;
}

static bool awaits_baseline(const Result *result)
{
    return result->status == STATUS_PASS && has_baseline(result);
}

/* What the result leaves in the history; NULL if it measured nothing. */
static Value measurement(Arena *arena, const Result *result)
{
    const Number number = result->measured;
    const BoundRule *rule = result->check->rule;
    const Target *target = result->target;
    if (rule->error)
        return (Value){.type = VALUE_NULL};
    if (rule->metric->source == SOURCE_SCHEMA && has_baseline(result) && target->table &&
        !target->table->error)
        return schema_snapshot(arena, target->table);
    if (rule->metric->source == SOURCE_SCHEMA || !result->has_measured)
        return (Value){.type = VALUE_NULL};
    return number.is_real ? (Value){VALUE_REAL, .real = number.real}
                          : (Value){VALUE_INTEGER, .integer = number.integer};
}

/* An infinity would spoil every baseline that it became part of. */
static bool is_worth_keeping(const Value *value)
{
    return value->type == VALUE_REAL ? isfinite(value->real) : value->type != VALUE_NULL;
}

static void add_trend(Arena *arena, Result *result, const Past *past, const Record *now)
{
    Arena *scratch = arena_new();
    const Timeline timeline =
        timeline_before(scratch, past, result->target, result->check, now, TREND_LENGTH);
    result->trend.count = 0;
    FOR_EACH (entry, &timeline.entries)
        if (entry->result.has_measured)
            LIST_PUSH(arena, &result->trend,
                      (TrendPoint){entry->trigger, number_as_double(entry->result.measured),
                                   entry->result.status});
    arena_free(scratch);
}

static void recall_result(const Recall *recall, const Job *job, Result *result,
                          const Series *series)
{
    const Past past = {recall->history, &series->key, job->scope.zone};
    const Record now = {job->scope.trigger, series->slice, measurement(recall->arena, result)};
    if (recall->judges && awaits_baseline(result))
        baseline_judge(recall->arena, result, &past, &now);
    if (recall->wants_trends)
        add_trend(recall->arena, result, &past, &now);
    if (recall->records && is_worth_keeping(&now.value))
        history_add_record(recall->history, &series->key, &now);
}

/* Ctrl-C says nothing about the monitor, nor does an error of today about a day in the past. */
static bool says_nothing(const Recall *recall, const Outcome *outcome)
{
    return outcome_status(outcome) == STATUS_ERROR &&
           (recall->backfills || (recall->cancel && recall->cancel->requested));
}

static void record_run(const Recall *recall, const Outcome *outcome)
{
    const Job *job = outcome->job;
    if (!recall->records || !job->monitor->path || says_nothing(recall, outcome))
        return;
    RunRecord run = {.trigger = job->scope.trigger,
                     .status = status_name(outcome_status(outcome)),
                     .backfilled = recall->backfills};
    if (!outcome_score(outcome, &run.score))
        run.score = NAN;
    history_add_run(recall->history, path_real(recall->arena, job->monitor->path), &run);
}

static void recall_outcome(const Recall *recall, Outcome *outcome)
{
    const Target *target = NULL;
    const Series *series = NULL;
    FOR_EACH (result, &outcome->results) {
        if (!series || result->target != target) {
            target = result->target;
            series = series_of_target(recall->arena, outcome->job, target);
        }
        recall_result(recall, outcome->job, result, &series[result->check - target->checks.items]);
    }
    record_run(recall, outcome);
}

typedef LIST(Result *) Waiting;

static Waiting waiting_in(Arena *arena, Outcome *const *outcomes, size_t count)
{
    Waiting waiting = {0};
    for (size_t i = 0; i < count; i++)
        FOR_EACH (result, &outcomes[i]->results)
            if (awaits_baseline(result))
                LIST_PUSH(arena, &waiting, result);
    return waiting;
}

/* Takes back whatever they were told by a history that then failed. */
static void withhold(Arena *arena, const Waiting *waiting, const char *why)
{
    FOR_EACH (each, waiting) {
        Result *result = *each;
        result->has_value = result->has_band = false;
        result->threshold = "";
        result->notes = (Strings){0};
        verdict_withhold(arena, result, STATUS_ERROR, why);
    }
}

/* Gives NULL, or why the history failed. That is only a warning, but to a backfill. */
static const char *consult(Recall recall, const char *path, Outcome *const *outcomes, size_t count,
                           Diagnostics *diagnostics)
{
    recall.history = history_open(recall.arena, path, recall.records ? HISTORY_WRITE : HISTORY_READ,
                                  recall.cancel);
    for (size_t i = 0; i < count; i++)
        recall_outcome(&recall, outcomes[i]);
    const char *error = history_close(recall.history);
    if (error)
        diagnose(diagnostics, recall.backfills ? LEVEL_ERROR : LEVEL_WARNING, NULL, (Span){0}, "%s",
                 error);
    return error;
}

static void judge_and_record(Arena *arena, Outcome *const *outcomes, size_t count, bool backfills,
                             const RunOptions *options, Diagnostics *diagnostics)
{
    const Waiting waiting = waiting_in(arena, outcomes, count);
    if (!waiting.count && !options->records && !options->wants_trends)
        return;
    const Recall recall = {.arena = arena,
                           .cancel = options->cancel,
                           .judges = true,
                           .wants_trends = options->wants_trends,
                           .records = options->records,
                           .backfills = backfills};
    const char *error = consult(recall, options->history, outcomes, count, diagnostics);
    if (error)
        withhold(arena, &waiting, error);
}

void recall_history(Arena *arena, Outcome *outcome, const RunOptions *options,
                    Diagnostics *diagnostics)
{
    judge_and_record(arena, &outcome, 1, false, options, diagnostics);
}

void recall_series(Arena *arena, Outcome *const *outcomes, size_t count, const RunOptions *options,
                   Diagnostics *diagnostics)
{
    judge_and_record(arena, outcomes, count, true, options, diagnostics);
}

void recall_record(Arena *arena, Outcome *outcome, const char *history, Diagnostics *diagnostics)
{
    consult((Recall){.arena = arena, .records = true}, history, &outcome, 1, diagnostics);
}
