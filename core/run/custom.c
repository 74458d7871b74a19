#include "core/run/custom.h"

#include "core/base/map.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <math.h>

/* One query, or expressions that one statement can compute. */
typedef struct Errand {
    const Question *questions;
    size_t count;
} Errand;

typedef struct Errands {
    Crew crew;
    const Snapshot *snapshot;
    const Target *target;
    LIST(Errand) list;
    atomic_size_t next;
    Arena **arenas; /* one for each thread */
} Errands;

static const char *errand_sql(Arena *arena, const Target *target, Errand errand)
{
    const Check *first = errand.questions[0].check;
    if (first->query)
        return first->query->sql;
    Strings expressions = {0};
    for (size_t i = 0; i < errand.count; i++)
        LIST_PUSH(arena, &expressions, errand.questions[i].check->expression->sql);
    return arena_printf(arena, "SELECT %s FROM %s WHERE %s", text_join(arena, &expressions, ", "),
                        target->from, target_where(arena, target, first));
}

static const char *read_number(Arena *arena, sqlite3_stmt *statement, int column, Number *number)
{
    const Value value = value_of_column(statement, column);
    if (value.type == VALUE_NULL)
        return "the query gives NULL, not a number";
    if (value_as_number(&value, number) && isfinite(number_as_double(*number)))
        return NULL;
    return arena_printf(arena, "the query gives '%.40s', which is no number",
                        (const char *)sqlite3_column_text(statement, column));
}

/* Gives NULL, or what is wrong with the statement as a whole. */
static const char *read_row(Arena *arena, Connection *connection, sqlite3_stmt *statement,
                            Errand errand)
{
    if (!statement)
        return connection_error(arena, connection);
    if (sqlite3_column_count(statement) != (int)errand.count)
        return arena_printf(arena, "the query gives %d columns, not one number",
                            sqlite3_column_count(statement));
    int status = sqlite3_step(statement);
    if (status == SQLITE_DONE)
        return "the query gives no row";
    for (size_t i = 0; status == SQLITE_ROW && i < errand.count; i++) {
        Measurement *measurement = errand.questions[i].measurement;
        measurement->error = read_number(arena, statement, (int)i, &measurement->value);
    }
    status = status == SQLITE_ROW ? sqlite3_step(statement) : status;
    if (status == SQLITE_ROW)
        return "the query gives several rows, not one number";
    return status == SQLITE_DONE ? NULL : connection_error(arena, connection);
}

static void run_errand(Arena *arena, Connection *connection, const Target *target, Errand errand)
{
    sqlite3_stmt *statement = connection_prepare(connection, errand_sql(arena, target, errand));
    const char *error = read_row(arena, connection, statement, errand);
    sqlite3_finalize(statement);
    const size_t half = errand.count / 2;
    if (error && half) {
        run_errand(arena, connection, target, (Errand){errand.questions, half});
        run_errand(arena, connection, target,
                   (Errand){errand.questions + half, errand.count - half});
    } else if (error) {
        errand.questions[0].measurement->error = error;
    }
}

static void run_errands(Crew *crew, size_t member)
{
    Errands *errands = (Errands *)crew;
    for (size_t i; (i = errands->next++) < errands->list.count;)
        run_errand(errands->arenas[member], snapshot_connection(errands->snapshot, member),
                   errands->target, errands->list.items[i]);
}

static void list_errands(Arena *arena, Errands *errands, const Questions *questions, size_t threads)
{
    LIST(Questions) groups = {0};
    Map filters = {0};
    FOR_EACH (question, questions) {
        const Check *check = question->check;
        const size_t index =
            check->query ? groups.count
                         : map_intern(arena, &filters, check->filter ? check->filter->sql : "",
                                      groups.count);
        if (index == groups.count)
            LIST_PUSH(arena, &groups, (Questions){0});
        LIST_PUSH(arena, &groups.items[index], *question);
    }
    const size_t largest = (questions->count + threads - 1) / threads;
    FOR_EACH (group, &groups)
        for (size_t first = 0; first < group->count; first += largest)
            LIST_PUSH(arena, &errands->list,
                      (Errand){group->items + first, MIN(largest, group->count - first)});
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

void measure_custom(const Visit *visit, const Target *target, const Questions *questions)
{
    Errands errands = {.crew = {run_errands}, .snapshot = visit->snapshot, .target = target};
    list_errands(visit->arena, &errands, questions, snapshot_threads(visit->snapshot));
    const size_t threads = MIN(snapshot_threads(visit->snapshot), errands.list.count);
    errands.arenas = ARENA_ARRAY(visit->arena, Arena *, threads);
    for (size_t i = 0; i < threads; i++) {
        errands.arenas[i] = arena_new();
        arena_on_free(visit->arena, release_arena, errands.arenas[i]);
    }
    crew_run(&errands.crew, threads);
}
