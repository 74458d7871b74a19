#include "tui/tasks/task.h"

#include <pthread.h>
#include <stdlib.h>

/* A bar that moves more often than this only costs bytes. */
static const double PROGRESS_PERIOD = 0.1;

typedef struct Post {
    Arena *arena;
    const void *news;
} Post;

struct TaskState {
    Progress progress;
    const TaskKind *kind;
    Worker *worker;
    Arena *answer;
    Cancel cancel;
    atomic_bool done;
    _Atomic double share;
    double last_wake; /* the worker's */
    Post seen;        /* the owner's */
    bool cancelled;   /* the owner's */

    /* Under the worker's lock. */
    Task *next;
    Post posted;
    bool displaced, abandoned;
};

struct Worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    RunOptions options;
    Term *term;

    /* Under the lock. */
    Task *queue; /* the most urgent first */
    Task *running;
    bool paused, ending;
};

static void destroy(Task *task)
{
    arena_free(task->state->posted.arena);
    arena_free(task->state->seen.arena);
    arena_free(task->state->answer);
    arena_free(task->arena);
}

static Urgency urgency_of(const Task *task)
{
    return task->state->kind->urgency;
}

static void enqueue(Worker *worker, Task *task)
{
    Task **link = &worker->queue;
    while (*link && urgency_of(*link) >= urgency_of(task))
        link = &(*link)->state->next;
    task->state->next = *link;
    *link = task;
}

static void dequeue(Worker *worker, const Task *task)
{
    Task **link = &worker->queue;
    while (*link && *link != task)
        link = &(*link)->state->next;
    if (*link)
        *link = task->state->next;
}

static void note_progress(Progress *progress, const char *activity, double done)
{
    (void)activity;
    TaskState *state = (TaskState *)progress;
    double now = monotonic_seconds();
    state->share = done;
    if (now - state->last_wake >= PROGRESS_PERIOD) {
        state->last_wake = now;
        term_wake(state->worker->term);
    }
}

static void perform(Task *task, Previewer *previewer)
{
    TaskState *state = task->state;
    arena_free(state->answer);
    state->answer = arena_new();
    state->last_wake = monotonic_seconds();
    TaskContext context = {state->answer, previewer, state->worker->options};
    context.options.cancel = &state->cancel;
    context.options.progress = &state->progress;
    state->kind->work(task, &context);
}

static void conclude(Worker *worker, Task *task)
{
    TaskState *state = task->state;
    if (state->abandoned) {
        destroy(task);
    } else if (state->displaced) {
        state->displaced = false;
        state->cancel.requested = false;
        enqueue(worker, task);
    } else {
        state->done = true;
        term_wake(worker->term);
    }
}

static void *serve(void *argument)
{
    Worker *worker = argument;
    Previewer *previewer = previewer_new();
    pthread_mutex_lock(&worker->lock);
    while (!worker->ending) {
        Task *task = worker->queue;
        if (!task || worker->paused) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        dequeue(worker, task);
        worker->running = task;
        pthread_mutex_unlock(&worker->lock);
        perform(task, previewer);
        pthread_mutex_lock(&worker->lock);
        worker->running = NULL;
        conclude(worker, task);
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    previewer_free(previewer);
    return NULL;
}

Worker *worker_new(const RunOptions *options, Term *term)
{
    Worker *worker = HEAP_NEW(Worker);
    worker->options = *options;
    worker->options.records = false;
    worker->term = term;
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    /* It fails only for want of memory, which ends the program everywhere. */
    if (pthread_create(&worker->thread, NULL, serve, worker) != 0)
        abort();
    return worker;
}

void worker_free(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->ending = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

bool worker_is_busy(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    bool busy = worker->running || worker->queue;
    pthread_mutex_unlock(&worker->lock);
    return busy;
}

static void stop(Task *task)
{
    task->state->cancelled = true;
    task->state->displaced = false;
    cancel_request(&task->state->cancel);
}

void worker_cancel(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    if (worker->running)
        stop(worker->running);
    for (Task *task = worker->queue; task; task = task->state->next)
        stop(task);
    pthread_mutex_unlock(&worker->lock);
}

/* False if the task has to run to its end. */
static bool displace(Task *task)
{
    TaskState *state = task->state;
    if (state->kind->gives_way && !state->cancelled) {
        state->displaced = true;
        cancel_request(&state->cancel);
    }
    return state->displaced || state->cancelled;
}

void worker_pause(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->paused = true;
    while (worker->running && displace(worker->running))
        pthread_cond_wait(&worker->changed, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
}

void worker_resume(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->paused = false;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

Task *task_new(const TaskKind *kind)
{
    Arena *arena = arena_new();
    Task *task = arena_alloc(arena, 1, kind->size);
    task->arena = arena;
    task->state = ARENA_NEW(arena, TaskState);
    task->state->progress.update = note_progress;
    task->state->kind = kind;
    return task;
}

void task_start(Task *task, Worker *worker)
{
    task->state->worker = worker;
    pthread_mutex_lock(&worker->lock);
    enqueue(worker, task);
    if (worker->running && urgency_of(worker->running) < urgency_of(task))
        displace(worker->running);
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

bool task_is_done(const Task *task)
{
    return task->state->done;
}

void task_cancel(Task *task)
{
    Worker *worker = task->state->worker;
    pthread_mutex_lock(&worker->lock);
    if (!task->state->done)
        stop(task);
    pthread_mutex_unlock(&worker->lock);
}

bool task_was_cancelled(const Task *task)
{
    return task->state->cancelled;
}

/* Takes the task from the worker. False if it is running: the worker then frees it. */
static bool withdraw(Worker *worker, Task *task)
{
    pthread_mutex_lock(&worker->lock);
    bool running = worker->running == task;
    task->state->abandoned = running;
    stop(task);
    dequeue(worker, task);
    pthread_mutex_unlock(&worker->lock);
    return !running;
}

void task_free(Task *task)
{
    if (task && (!task->state->worker || withdraw(task->state->worker, task)))
        destroy(task);
}

double task_progress(const Task *task)
{
    return task->state->share;
}

void task_post(Task *task, Arena *arena, const void *news)
{
    Worker *worker = task->state->worker;
    pthread_mutex_lock(&worker->lock);
    arena_free(task->state->posted.arena);
    task->state->posted = (Post){arena, news};
    pthread_mutex_unlock(&worker->lock);
    term_wake(worker->term);
}

const void *task_news(Task *task)
{
    TaskState *state = task->state;
    pthread_mutex_lock(&state->worker->lock);
    if (state->posted.arena) {
        arena_free(state->seen.arena);
        state->seen = state->posted;
        state->posted = (Post){0};
    }
    pthread_mutex_unlock(&state->worker->lock);
    return state->seen.news;
}
