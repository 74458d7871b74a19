/* Work that is done on the one worker thread, so that typing never waits for a database.
 *
 * A kind of task is a struct that starts with a Task and holds its question and its answer. Its
 * owner fills in the question, starts it, and looks at it whenever the screen settles or is drawn:
 * the worker wakes the terminal when there is something to see. */
#pragma once

#include "core/run/preview.h"
#include "tui/term/term.h"

typedef struct Task Task;
typedef struct Worker Worker;

/* The more urgent goes first. */
typedef enum Urgency {
    URGENCY_BACKGROUND, /* figures at the edge of the user's attention */
    URGENCY_SHOWN,      /* figures that the user is looking at */
    URGENCY_ASKED,      /* what the user is waiting for */
} Urgency;

/* What the worker lends to a task while it runs. */
typedef struct TaskContext {
    Arena *arena; /* for the answer; it lasts as long as the task */
    Previewer *previewer;
    RunOptions options; /* with the task's cancel and progress */
} TaskContext;

typedef struct TaskKind {
    size_t size; /* of the struct */
    Urgency urgency;
    void (*work)(Task *task, const TaskContext *context); /* on the worker thread */
    bool gives_way; /* to a more urgent task, after which `work` is called afresh */
} TaskKind;

typedef struct TaskState TaskState;

struct Task {
    Arena *arena; /* for the question; only the owner adds to it */
    TaskState *state;
};

Worker *worker_new(const RunOptions *options, Term *term);

/* Every task must have been freed. Waits for the one that is running to stop. */
void worker_free(Worker *worker);

bool worker_is_busy(Worker *worker);

/* As task_cancel, for every task that is not done. */
void worker_cancel(Worker *worker);

/* Waits until no task that gives way is running, and starts none until it is resumed. */
void worker_pause(Worker *worker);
void worker_resume(Worker *worker);

/* Zeroed, but for its Task. */
Task *task_new(const TaskKind *kind);

void task_start(Task *task, Worker *worker);

/* Once it is, the owner may read the answer. */
bool task_is_done(const Task *task);

/* Asks it to stop early. It still gets done, with whatever answer that leaves. */
void task_cancel(Task *task);
bool task_was_cancelled(const Task *task);

/* Cancels it if need be, and never waits. Accepts NULL. */
void task_free(Task *task);

/* How far it is, from 0 to 1. */
double task_progress(const Task *task);

/* For `work`: hands over a passing answer, with the arena that holds it, and wakes the owner. */
void task_post(Task *task, Arena *arena, const void *news);

/* The latest that was posted, or NULL. It is lent until the next call. */
const void *task_news(Task *task);
