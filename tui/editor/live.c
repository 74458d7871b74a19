#include "tui/editor/live.h"

#include "core/base/text.h"
#include "tui/tasks/keys.h"

enum { FIRST_SAMPLE = 100, LARGEST_SAMPLE = 6400 };

static void forget(KeyedTask *asked)
{
    task_free(asked->task);
    *asked = (KeyedTask){0};
}

/* The keys go in the task's arena, which the worker leaves alone until the task is freed. */
static KeyedTask remember(Task *task, const char *key, const char *table)
{
    return (KeyedTask){task, arena_strdup(task->arena, key), arena_strdup(task->arena, table)};
}

static bool is_same(const char *a, const char *b)
{
    return a && b && text_equal(a, b);
}

void live_forget_peeks(Live *live)
{
    for (size_t i = 0; i < LIVE_PEEKS; i++)
        forget(&live->peeks[i]);
}

void live_forget(Live *live)
{
    forget(&live->counting);
    forget(&live->counted);
    task_free(live->measuring);
    task_free(live->measured);
    live->measuring = live->measured = NULL;
    live_forget_peeks(live);
}

void live_done(Live *live)
{
    live_forget(live);
    arena_free(live->arena);
}

static bool has_filter(const BoundRule *rule)
{
    return rule && rule->rule->filter;
}

/* A database that the screen could not open is left to the worker, which waits for a lock. */
static bool can_count(const PreviewSubject *subject)
{
    const Target *target = subject->target;
    if (!target || !target->database.path || target->error)
        return false;
    if (!has_filter(subject->rule))
        return true;
    const Problem *problem = analysis_problem_in(subject->analysis, &subject->rule->rule->item,
                                                 field_find(ITEM_RULE, "filter"));
    return subject->rule->filter && !(problem && problem->diagnostic->level == LEVEL_ERROR);
}

static void start_count(Live *live, const PreviewSubject *subject)
{
    CountQuestion question = {analysis_target_index(subject->analysis, subject->target),
                              has_filter(subject->rule) ? subject->rule->number : 0,
                              live->sample_size};
    Task *task = count_start(live->worker, &subject->analysis->snapshot, question);
    live->counting = remember(task, live->key, live->table);
}

/* So that they are taken again when they are next wanted. */
static void forget_cancelled_peeks(Live *live)
{
    for (KeyedTask *peek = live->peeks; peek < live->peeks + LIVE_PEEKS; peek++)
        if (peek->task && task_was_cancelled(peek->task))
            forget(peek);
}

void live_count(Live *live, const PreviewSubject *subject)
{
    forget_cancelled_peeks(live);
    arena_free(live->arena);
    Arena *arena = live->arena = arena_new();
    const Target *target = subject->target;
    live->table = target ? table_key(arena, target) : NULL;
    live->key =
        can_count(subject) ? rows_key(arena, subject->analysis->job, target, subject->rule) : NULL;
    if (is_same(live->key, live->counting.key) && !task_was_cancelled(live->counting.task))
        return;
    forget(&live->counting);
    if (!is_same(live->key, live->counted.key))
        live->sample_size = FIRST_SAMPLE;
    if (live->key)
        start_count(live, subject);
}

bool live_fetch_more(Live *live, const PreviewSubject *subject)
{
    const Count *count;
    if (live->counting.task || live_count_now(live, &count) != COUNT_CURRENT ||
        count->rows.rows.count < live->sample_size || live->sample_size >= LARGEST_SAMPLE)
        return false;
    live->sample_size *= 4;
    start_count(live, subject);
    return true;
}

void live_measure(Live *live, const MonitorSnapshot *snapshot)
{
    task_free(live->measuring);
    live->measuring = snapshot ? values_start(live->worker, snapshot) : NULL;
}

static bool is_answered(const Task *task)
{
    return task && task_is_done(task) && !task_was_cancelled(task);
}

bool live_collect(Live *live)
{
    bool counted = is_answered(live->counting.task), measured = is_answered(live->measuring);
    if (counted) {
        forget(&live->counted);
        live->counted = live->counting;
        live->counting = (KeyedTask){0};
    }
    if (measured) {
        task_free(live->measured);
        live->measured = live->measuring;
        live->measuring = NULL;
    }
    return counted || measured;
}

CountState live_count_now(const Live *live, const Count **count)
{
    const Count *last = live->counted.task ? count_so_far(live->counted.task) : NULL;
    if (!live->key) {
        *count = last;
        bool helps = last && is_same(live->table, live->counted.table) && !last->preview.error;
        return helps ? COUNT_EARLIER : COUNT_NONE;
    }
    Task *counting = live->counting.task;
    if (counting && task_was_cancelled(counting))
        return COUNT_CANCELLED;
    *count = counting ? count_so_far(counting) : NULL;
    if (!*count && is_same(live->key, live->counted.key))
        *count = last;
    return *count ? COUNT_CURRENT : COUNT_AWAITED;
}

const int64_t *live_rows(const Live *live, const Job *job, const Target *target)
{
    Arena *arena = arena_new();
    bool is_counted = is_same(rows_key(arena, job, target, NULL), live->counted.key);
    arena_free(arena);
    const Preview *preview = is_counted ? &count_so_far(live->counted.task)->preview : NULL;
    if (preview && preview->exact && !preview->error)
        return &preview->matched;
    return values_find_rows(live->measured, job, target);
}

const LiveValue *live_value(const Live *live, const Job *job, const Target *target,
                            const BoundRule *rule)
{
    return target->error || rule->error ? NULL : values_find(live->measured, job, target, rule);
}

const Peek *live_peek(Live *live, const PreviewSubject *subject, const Table *table,
                      const Column *column)
{
    Arena *arena = arena_new();
    const char *database = table_key(arena, subject->target);
    const char *key = arena_printf(arena, "%s%s.%s", database, table->sql, column->name);
    KeyedTask *asked = live->peeks;
    while (asked < live->peeks + LIVE_PEEKS && !is_same(asked->key, key))
        asked++;
    if (asked == live->peeks + LIVE_PEEKS) {
        asked = &live->peeks[live->next_peek++ % LIVE_PEEKS];
        forget(asked);
        size_t target = analysis_target_index(subject->analysis, subject->target);
        PeekTask *task =
            peek_start(live->worker, &subject->analysis->snapshot, target, table, column);
        *asked = remember(&task->task, key, database);
    }
    arena_free(arena);
    return is_answered(asked->task) ? &((PeekTask *)asked->task)->peek : NULL;
}
