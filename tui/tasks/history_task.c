#include "tui/tasks/history_task.h"

static History *open_for(const TaskContext *context)
{
    return history_open(context->arena, context->options.history, HISTORY_READ,
                        context->options.cancel);
}

static void read_standings(Task *base, const TaskContext *context)
{
    StandingsTask *task = (StandingsTask *)base;
    History *history = open_for(context);
    Standing *standings = ARENA_ARRAY(context->arena, Standing, task->paths.count);
    for (size_t i = 0; i < task->paths.count; i++)
        standings[i] =
            standing_of_monitor(context->arena, history, task->paths.items[i], task->limit);
    task->standings = history_close(history) ? NULL : standings;
}

StandingsTask *standings_task_start(Worker *worker, const Strings *paths, size_t limit)
{
    static const TaskKind kind = {sizeof(StandingsTask), URGENCY_BACKGROUND, read_standings,
                                  .gives_way = true};
    StandingsTask *task = (StandingsTask *)task_new(&kind);
    Arena *arena = task->task.arena;
    FOR_EACH (path, paths)
        LIST_PUSH(arena, &task->paths, arena_strdup(arena, *path));
    task->limit = limit;
    task_start(&task->task, worker);
    return task;
}

static void read_timeline(Task *base, const TaskContext *context)
{
    TimelineTask *task = (TimelineTask *)base;
    Arena *arena = context->arena;
    const Job *job = snapshot_job(arena, &task->snapshot);
    const Target *target = &job->targets.items[task->target];
    const Check *check = target_check(target, task->rule);
    const Series *series = &series_of_target(arena, job, target)[check - target->checks.items];
    History *history = open_for(context);
    const Past past = {history, &series->key, job->scope.zone};
    task->timeline = timeline_before(arena, &past, target, check, NULL, task->limit);
    task->zone = job->scope.zone;
    task->can_backfill = series->follows_trigger;
    task->error = history_close(history);
}

TimelineTask *timeline_task_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target,
                                  size_t rule, size_t limit)
{
    static const TaskKind kind = {sizeof(TimelineTask), URGENCY_ASKED, read_timeline,
                                  .gives_way = true};
    TimelineTask *task = (TimelineTask *)task_new(&kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task->target = target;
    task->rule = rule;
    task->limit = limit;
    task_start(&task->task, worker);
    return task;
}
