#include "tui/tasks/count_task.h"

typedef struct CountTask {
    Task task;
    MonitorSnapshot snapshot;
    CountQuestion question;
    const Count *answer;
} CountTask;

typedef struct Relay {
    PreviewListener listener;
    Task *task;
} Relay;

static const Count *count_of(Arena *arena, const Preview *preview)
{
    Count *count = ARENA_NEW(arena, Count);
    count->rows = sample_copy(arena, preview->sample);
    count->preview = (Preview){.error = preview->error ? arena_strdup(arena, preview->error) : NULL,
                               .exact = preview->exact,
                               .done = preview->done,
                               .total = preview->total,
                               .matched = preview->matched};
    FOR_EACH (term, &preview->terms)
        LIST_PUSH(arena, &count->preview.terms,
                  (TermCount){arena_strdup(arena, term->text), term->matched});
    FOR_EACH (note, &preview->notes)
        LIST_PUSH(arena, &count->preview.notes, arena_strdup(arena, *note));
    return count;
}

static void relay_estimate(PreviewListener *listener, const Preview *preview)
{
    Arena *arena = arena_new();
    task_post(((Relay *)listener)->task, arena, count_of(arena, preview));
}

/* Leaves the target with one check that has the rule's filter and nothing else of it, so that the
 * rule may be disabled, or its assertion half typed. */
static const Check *keep_filter_of(Arena *arena, Target *target, const BoundRule *rule)
{
    BoundRule *bare = ARENA_NEW(arena, BoundRule);
    *bare = (BoundRule){.rule = rule->rule,
                        .number = rule->number,
                        .metric = metric_find("row_count"),
                        .filter = rule->filter};
    LIST_PUSH(arena, &target->checks, (Check){.rule = bare, .is_filtered = true});
    return target->checks.items;
}

static void work(Task *task, const TaskContext *context)
{
    CountTask *count = (CountTask *)task;
    const CountQuestion *question = &count->question;
    Arena *arena = arena_new();
    Job *job = snapshot_job(arena, &count->snapshot);
    Relay relay = {{relay_estimate}, task};
    PreviewRequest request = {.job = job,
                              .target = &job->targets.items[question->target],
                              .sample_size = question->sample_size,
                              .listener = &relay.listener};
    request.target->checks.count = 0;
    if (question->rule)
        request.check =
            keep_filter_of(arena, request.target, &job->rules.items[question->rule - 1]);
    Diagnostics shown_elsewhere = {.arena = arena};
    count->answer = count_of(context->arena, previewer_count(arena, context->previewer, &request,
                                                             &context->options, &shown_elsewhere));
    arena_free(arena);
}

static const TaskKind kind = {sizeof(CountTask), URGENCY_SHOWN, work, .gives_way = true};

Task *count_start(Worker *worker, const MonitorSnapshot *snapshot, CountQuestion question)
{
    CountTask *count = (CountTask *)task_new(&kind);
    count->snapshot = snapshot_copy(count->task.arena, snapshot);
    count->question = question;
    task_start(&count->task, worker);
    return &count->task;
}

const Count *count_so_far(Task *task)
{
    return task_is_done(task) ? ((CountTask *)task)->answer : task_news(task);
}
