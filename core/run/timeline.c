#include "core/run/timeline.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/run/verdict.h"

#include <math.h>

static Result judged(Arena *arena, const Timeline *timeline, const Past *past, const Record *record)
{
    Result result = {.target = timeline->target,
                     .check = timeline->check,
                     .status = STATUS_PASS,
                     .threshold = ""};
    result.has_measured = value_as_number(&record->value, &result.measured);
    if (timeline->check->rule->baseline.kind == BASELINE_NONE)
        verdict_judge(arena, &result, result.measured);
    else
        baseline_judge(arena, &result, past, record);
    if (timeline->check->rule->baseline.kind == BASELINE_BAND) {
        result.has_value = true;
        result.value = result.measured;
    }
    return result;
}

Timeline timeline_before(Arena *arena, const Past *past, const Target *target, const Check *check,
                         const Record *now, size_t limit)
{
    Timeline timeline = {.target = target, .check = check};
    const BoundRule *rule = check->rule;
    if (rule->error)
        return timeline;
    const RecordQuery query = {.series = past->series,
                               .from = INT64_MIN,
                               .before = now ? now->trigger : INT64_MAX,
                               .except = now ? now->slice : NO_SLICE,
                               .schemas = rule->metric->source == SOURCE_SCHEMA,
                               .limit = limit};
    if (query.schemas && rule->baseline.kind == BASELINE_NONE)
        return timeline;
    const Records records = history_records(arena, past->history, query);
    FOR_EACH (record, &records) {
        const TimelineEntry entry = {record->trigger, judged(arena, &timeline, past, record)};
        LIST_PUSH(arena, &timeline.entries, entry);
    }
    return timeline;
}

Timelines timelines_of_job(Arena *arena, History *history, const Job *job, size_t limit)
{
    Timelines timelines = {0};
    FOR_EACH (target, &job->targets) {
        const Series *series = series_of_target(arena, job, target);
        for (size_t i = 0; i < target->checks.count; i++) {
            const Past past = {history, &series[i].key, job->scope.zone};
            const Check *check = &target->checks.items[i];
            LIST_PUSH(arena, &timelines, timeline_before(arena, &past, target, check, NULL, limit));
        }
    }
    return timelines;
}

const double *timeline_measurements(Arena *arena, const Timeline *timeline)
{
    double *values = ARENA_ARRAY(arena, double, timeline->entries.count);
    for (size_t i = 0; i < timeline->entries.count; i++) {
        const Result *result = &timeline->entries.items[i].result;
        values[i] = result->has_measured ? number_as_double(result->measured) : NAN;
    }
    return values;
}

Status run_record_status(const RunRecord *run)
{
    Status status = STATUS_SKIP;
    while (status != STATUS_ERROR && !text_equal(status_name(status), run->status))
        status--;
    return status;
}

Standing standing_of_monitor(Arena *arena, History *history, const char *path, size_t limit)
{
    Standing standing = {.runs = history_runs(arena, history, path_real(arena, path), limit)};
    standing.scores = ARENA_ARRAY(arena, double, standing.runs.count);
    for (size_t i = 0; i < standing.runs.count; i++) {
        standing.scores[i] = standing.runs.items[i].score;
        standing.status = run_record_status(&standing.runs.items[i]);
    }
    return standing;
}
