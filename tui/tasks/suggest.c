#include "tui/tasks/suggest.h"

static void work(Task *base, const Bench *bench)
{
    SuggestTask *task = (SuggestTask *)base;
    Diagnostics shown_elsewhere = {.arena = bench->arena};
    const Monitor *monitor = snapshot_monitor(bench->arena, &task->snapshot, &shown_elsewhere);
    task->advice =
        suggest_rules(bench->arena, monitor, &task->snapshot.inputs, task->target, &bench->options);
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
