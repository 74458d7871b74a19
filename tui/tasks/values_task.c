#include "tui/tasks/values_task.h"

#include "core/base/map.h"
#include "core/report/figure.h"
#include "tui/tasks/keys.h"

typedef struct Values {
    Map value_keys, row_keys;
    LIST(LiveValue) values;
    LIST(int64_t) rows;
} Values;

typedef struct ValuesTask {
    Task task;
    MonitorSnapshot snapshot;
    Values answer;
} ValuesTask;

/* A count that has a listener lets go of its lock now and then, for a loader's sake. */
static void ignore_estimate(PreviewListener *listener, const Preview *preview)
{
    (void)listener;
    (void)preview;
}

static void count_rows(ValuesTask *task, const TaskContext *context, Arena *arena, Job *job)
{
    Diagnostics shown_elsewhere = {.arena = arena};
    FOR_EACH (target, &job->targets) {
        Target bare = *target;
        bare.checks.count = 0;
        PreviewRequest request = {
            .job = job, .target = &bare, .listener = &(PreviewListener){ignore_estimate}};
        const Preview *preview = previewer_count(arena, context->previewer, &request,
                                                 &context->options, &shown_elsewhere);
        if (preview->error || !preview->exact)
            continue;
        map_intern(context->arena, &task->answer.row_keys,
                   rows_key(context->arena, job, target, NULL), task->answer.rows.count);
        LIST_PUSH(context->arena, &task->answer.rows, preview->matched);
    }
}

static void keep_result(ValuesTask *task, Arena *arena, const Job *job, const char *rows,
                        const Result *result)
{
    const BoundRule *rule = result->check->rule;
    map_intern(arena, &task->answer.value_keys, value_key(arena, job, rows, rule),
               task->answer.values.count);
    LIST_PUSH(arena, &task->answer.values,
              (LiveValue){
                  .target = (size_t)(result->target - job->targets.items),
                  .rule = rule->number,
                  .status = result->status,
                  .figure = arena_strdup(arena, figure_of_result(arena, result)),
                  .note = result->notes.count ? arena_strdup(arena, result->notes.items[0]) : NULL,
              });
}

static void work(Task *base, const TaskContext *context)
{
    ValuesTask *task = (ValuesTask *)base;
    task->answer = (Values){0};
    Arena *arena = arena_new();
    Job *job = snapshot_job(arena, &task->snapshot);
    count_rows(task, context, arena, job);
    Diagnostics shown_elsewhere = {.arena = arena};
    const Outcome *outcome =
        previewer_run(arena, context->previewer, job, &context->options, &shown_elsewhere);
    const char *rows = NULL;
    FOR_EACH (result, &outcome->results) {
        if (!rows || result->target != result[-1].target)
            rows = rows_key(arena, job, result->target, NULL);
        keep_result(task, context->arena, job, rows, result);
    }
    arena_free(arena);
}

static const TaskKind kind = {sizeof(ValuesTask), URGENCY_BACKGROUND, work, .gives_way = true};

Task *values_start(Worker *worker, const MonitorSnapshot *snapshot)
{
    ValuesTask *task = (ValuesTask *)task_new(&kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task_start(&task->task, worker);
    return &task->task;
}

static const Values *answer_of(const Task *task)
{
    static const Values none;
    return task ? &((const ValuesTask *)task)->answer : &none;
}

const LiveValue *values_find(const Task *task, const Job *job, const Target *target,
                             const BoundRule *rule)
{
    const Values *answer = answer_of(task);
    Arena *arena = arena_new();
    const char *key = value_key(arena, job, rows_key(arena, job, target, NULL), rule);
    size_t index;
    bool found = map_find(&answer->value_keys, key, &index);
    arena_free(arena);
    return found ? &answer->values.items[index] : NULL;
}

const LiveValue *values_at(const Task *task, size_t target, size_t rule)
{
    FOR_EACH (value, &answer_of(task)->values)
        if (value->target == target && value->rule == rule)
            return value;
    return NULL;
}

const int64_t *values_find_rows(const Task *task, const Job *job, const Target *target)
{
    const Values *answer = answer_of(task);
    Arena *arena = arena_new();
    size_t index;
    bool found = map_find(&answer->row_keys, rows_key(arena, job, target, NULL), &index);
    arena_free(arena);
    return found ? &answer->rows.items[index] : NULL;
}
