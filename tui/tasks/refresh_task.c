#include "tui/tasks/refresh_task.h"

#include "tui/tasks/sample_copy.h"

enum { SAMPLE_ROWS = 200 };

typedef struct ForecastTask {
    Task task;
    MonitorSnapshot snapshot;
    ForecastQuestion question;
    Forecast answer;
} ForecastTask;

/* Passes on what is found on the way. */
typedef struct CountRelay {
    PreviewListener listener;
    Task *task;
} CountRelay;

typedef struct ReadRelay {
    ReadListener listener;
    Task *task;
    const Forecast *known;
} ReadRelay;

static void post(Task *task, Forecast known)
{
    Arena *arena = arena_new();
    Forecast *news = ARENA_NEW(arena, Forecast);
    *news = known;
    news->read = sample_copy(arena, &known.read);
    news->matching = sample_copy(arena, &known.matching);
    task_post(task, arena, news);
}

static Forecast forecast_of_count(const Preview *preview)
{
    Forecast known = {.is_counted = !preview->error,
                      .is_exact = preview->exact,
                      .matched = preview->matched,
                      .total = preview->total};
    if (preview->sample)
        known.matching = *preview->sample;
    return known;
}

static void relay_estimate(PreviewListener *listener, const Preview *preview)
{
    post(((CountRelay *)listener)->task, forecast_of_count(preview));
}

static void relay_read(ReadListener *listener, const Sample *read)
{
    const ReadRelay *relay = (ReadRelay *)listener;
    Forecast known = *relay->known;
    known.read = *read;
    post(relay->task, known);
}

/* The previewer has an estimate at once, which the survey of a large table has not. */
static Forecast count_first(Task *task, const TaskContext *context, Arena *arena, const Job *job,
                            const Filter *filter)
{
    Target target = job->targets.items[0];
    target.checks.count = 0;
    target.parsed_filter = NULL;
    CountRelay relay = {{relay_estimate}, task};
    const PreviewRequest request = {job, &target, .instead = filter, .sample_size = SAMPLE_ROWS,
                                    .listener = &relay.listener};
    const Forecast known = forecast_of_count(previewer_count(
        arena, context->previewer, &request, &context->options, &(Diagnostics){.arena = arena}));
    post(task, known);
    return known;
}

static void foresee(Task *base, const TaskContext *context)
{
    ForecastTask *task = (ForecastTask *)base;
    const ForecastQuestion *question = &task->question;
    Arena *arena = context->arena;
    Job *job = snapshot_job(arena, &task->snapshot);
    BoundExtract *extract = ARENA_NEW(arena, BoundExtract);
    *extract = *job->extract;
    extract->query = question->query ? extract->query : NULL;
    extract->pre_clean = question->pre_clean ? extract->pre_clean : NULL;
    extract->expire = question->expire ? extract->expire : NULL;
    job->extract = extract;

    const Filter *counted = question->counts_expired ? extract->expire : extract->pre_clean;
    const Forecast known = counted && question->counts_first
                               ? count_first(base, context, arena, job, counted)
                               : (Forecast){0};
    ReadRelay relay = {{relay_read}, base, &known};
    const RefreshOptions options = {context->options, .sample_size = SAMPLE_ROWS,
                                    .listener = &relay.listener};
    Diagnostics diagnostics = {.arena = arena};
    const Refresh *refresh = refresh_forecast(arena, job, &options, &diagnostics);
    task->answer = (Forecast){refresh, diagnostics_first_error(&diagnostics, 0), refresh->read,
                              .matching = refresh->deleted};
}

Task *forecast_start(Worker *worker, const MonitorSnapshot *snapshot, ForecastQuestion question)
{
    static const TaskKind kind = {sizeof(ForecastTask), URGENCY_SHOWN, foresee, .gives_way = true};
    ForecastTask *task = (ForecastTask *)task_new(&kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task->question = question;
    task_start(&task->task, worker);
    return &task->task;
}

const Forecast *forecast_so_far(Task *task)
{
    return task_is_done(task) ? &((ForecastTask *)task)->answer : task_news(task);
}

static void refresh(Task *base, const TaskContext *context)
{
    RefreshTask *task = (RefreshTask *)base;
    RefreshOptions options = task->options;
    options.run = context->options;
    task->diagnostics = (Diagnostics){.arena = context->arena};
    task->job = snapshot_job(context->arena, &task->snapshot);
    task->refresh = refresh_run(context->arena, task->job, &options, &task->diagnostics);
}

static RefreshTask *refresh_new(const TaskKind *kind, const MonitorSnapshot *snapshot,
                                bool is_forced)
{
    RefreshTask *task = (RefreshTask *)task_new(kind);
    task->snapshot = snapshot_copy(task->task.arena, snapshot);
    task->options = (RefreshOptions){.is_forced = is_forced, .sample_size = SAMPLE_ROWS};
    return task;
}

RefreshTask *refresh_rehearse(Worker *worker, const MonitorSnapshot *snapshot, bool is_forced)
{
    static const TaskKind kind = {sizeof(RefreshTask), URGENCY_ASKED, refresh, .gives_way = true};
    RefreshTask *task = refresh_new(&kind, snapshot, is_forced);
    task->options.is_dry = true;
    task_start(&task->task, worker);
    return task;
}

RefreshTask *refresh_carry_out(Worker *worker, const RefreshTask *rehearsal)
{
    static const TaskKind kind = {sizeof(RefreshTask), URGENCY_ASKED, refresh, .gives_way = false};
    RefreshTask *task = refresh_new(&kind, &rehearsal->snapshot, rehearsal->options.is_forced);
    Arena *arena = task->task.arena;
    Refresh *confirmed = ARENA_NEW(arena, Refresh);
    *confirmed = (Refresh){.creates_table = rehearsal->refresh->creates_table,
                           .figures = rehearsal->refresh->figures};
    FOR_EACH (objection, &rehearsal->refresh->objections)
        LIST_PUSH(arena, &confirmed->objections, (Objection){.guard = objection->guard});
    task->options.confirmed = confirmed;
    task_start(&task->task, worker);
    return task;
}
