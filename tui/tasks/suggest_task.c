#include "tui/tasks/suggest_task.h"

static void work(Task *base, const TaskContext *context)
{
    SuggestTask *task = (SuggestTask *)base;
    Diagnostics shown_elsewhere = {.arena = context->arena};
    const Monitor *monitor = snapshot_monitor(context->arena, &task->snapshot, &shown_elsewhere);
    task->advice = suggest_rules(context->arena, monitor, &task->snapshot.inputs, task->target,
                                 &context->options);
}

SuggestTask *suggest_start(Worker *worker, const MonitorSnapshot *snapshot, size_t target)
{
    static const TaskKind kind = {sizeof(SuggestTask), URGENCY_ASKED, work, .gives_way = true};
    SuggestTask *task = (SuggestTask *)task_new(&kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task->target = target;
    task_start(&task->task, worker);
    return task;
}
