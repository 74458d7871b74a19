#include "tui/tasks/run_task.h"

#include "core/run/rows.h"

static void run(Task *base, const TaskContext *context)
{
    RunTask *task = (RunTask *)base;
    RunOptions options = context->options;
    options.wants_trends = true;
    Diagnostics in_the_results = {.arena = context->arena};
    Job *job = snapshot_job(context->arena, &task->snapshot);
    task->outcome = run_job(context->arena, job, &options, &in_the_results);
}

RunTask *run_start(Worker *worker, const MonitorSnapshot *snapshot)
{
    static const TaskKind kind = {sizeof(RunTask), URGENCY_ASKED, run, .gives_way = true};
    RunTask *task = (RunTask *)task_new(&kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task_start(&task->task, worker);
    return task;
}

static void fetch(Task *base, const TaskContext *context)
{
    FailedRowsTask *task = (FailedRowsTask *)base;
    Arena *arena = arena_new();
    Diagnostics diagnostics = {.arena = context->arena};
    Job *job = snapshot_job(arena, &task->snapshot);
    Target *target = &job->targets.items[task->target];
    FailedRows *rows = failed_rows_open(arena, job, target, target_check(target, task->rule),
                                        &context->options, &diagnostics);
    /* Opening also reports what is wrong with the target's other rules. */
    size_t earlier = rows ? diagnostics.count : 0;
    task->total = rows ? failed_rows_total(rows) : 0;
    task->rows =
        sample_copy(context->arena, rows ? failed_rows_sample(arena, rows, task->limit) : NULL);
    task->error = diagnostics_first_error(&diagnostics, earlier);
    failed_rows_close(rows);
    arena_free(arena);
}

FailedRowsTask *failed_rows_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target,
                                  size_t rule, size_t limit)
{
    static const TaskKind kind = {sizeof(FailedRowsTask), URGENCY_ASKED, fetch, .gives_way = true};
    FailedRowsTask *task = (FailedRowsTask *)task_new(&kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task->target = target;
    task->rule = rule;
    task->limit = limit;
    task_start(&task->task, worker);
    return task;
}
