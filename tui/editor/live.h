/* The figures that follow the text as it changes, and the tasks that are finding them. */
#pragma once

#include "tui/editor/analysis.h"
#include "tui/tasks/count_task.h"
#include "tui/tasks/peek_task.h"
#include "tui/tasks/values_task.h"

/* A task, with the key of what it was asked; see keys.h. */
typedef struct KeyedTask {
    Task *task;
    const char *key, *table;
} KeyedTask;

enum { LIVE_PEEKS = 16 };

/* Starts zeroed, but for `worker`. */
typedef struct Live {
    Worker *worker;
    Arena *arena;      /* of the next two */
    const char *key;   /* of the rows to show; NULL while they cannot be counted */
    const char *table; /* the key of their table; NULL if there is none */
    size_t sample_size;
    KeyedTask counting, counted;
    Task *measuring, *measured;
    KeyedTask peeks[LIVE_PEEKS];
    size_t next_peek;
} Live;

/* What the preview is about. */
typedef struct PreviewSubject {
    const Analysis *analysis;
    const Target *target;  /* or NULL */
    const BoundRule *rule; /* or NULL */
} PreviewSubject;

void live_done(Live *live);

/* Drops every figure, as the data has changed. */
void live_forget(Live *live);

/* Counts the subject's rows, cancelling any other count. Figures for the same rows stay in sight
 * until the new ones come. */
void live_count(Live *live, const PreviewSubject *subject);

/* The same, with more of the matching rows. False if there are enough. */
bool live_fetch_more(Live *live, const PreviewSubject *subject);

/* Measures every rule, cancelling the measuring before. NULL just cancels. */
void live_measure(Live *live, const MonitorSnapshot *snapshot);

/* Takes in the answers that have come. True if any has. */
bool live_collect(Live *live);

typedef enum CountState {
    COUNT_NONE,      /* there is nothing to show */
    COUNT_AWAITED,   /* nothing yet */
    COUNT_CURRENT,   /* an answer or an estimate for the rows that are wanted */
    COUNT_EARLIER,   /* the rows cannot be counted; this is the table's last count */
    COUNT_CANCELLED, /* by the user */
} CountState;

/* `*count` is set for a current or an earlier one, and is lent until the next call. */
CountState live_count_now(const Live *live, const Count **count);

/* Each is NULL if it is not known. */
const int64_t *live_rows(const Live *live, const Job *job, const Target *target);
const LiveValue *live_value(const Live *live, const Job *job, const Target *target,
                            const BoundRule *rule);

/* A look at a column in the subject's database. NULL until it has been taken. */
const Peek *live_peek(Live *live, const PreviewSubject *subject, const Table *table,
                      const Column *column);

void live_forget_peeks(Live *live);
