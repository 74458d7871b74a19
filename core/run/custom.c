#include "core/run/custom.h"

#include "core/base/map.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_EXAMPLE = 40 };

/* One query, or expressions that one statement can compute. */
typedef struct SqlBatch {
    const Question *questions;
    size_t count;
} SqlBatch;

typedef struct SqlBatches {
    Crew crew;
    const Snapshot *snapshot;
    const Target *target;
    LIST(SqlBatch) list;
    atomic_size_t next;
    Arena **arenas; /* one for each thread */
} SqlBatches;

static const char *batch_sql(Arena *arena, const Target *target, SqlBatch batch)
{
    const Check *first = batch.questions[0].check;
    if (first->query)
        return first->query->sql;
    Strings expressions = {0};
    for (size_t i = 0; i < batch.count; i++)
        LIST_PUSH(arena, &expressions, batch.questions[i].check->expression->sql);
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
    const char *text = (const char *)sqlite3_column_text(statement, column);
    text = text ? text : "";
    return arena_printf(arena, "the query gives '%.*s', which is no number",
                        (int)utf8_fit(text, strlen(text), LONGEST_EXAMPLE), text);
}

/* Gives NULL, or what is wrong with the statement as a whole. */
static const char *read_row(Arena *arena, Connection *connection, sqlite3_stmt *statement,
                            SqlBatch batch)
{
    if (!statement)
        return connection_error(arena, connection);
    if (sqlite3_column_count(statement) != (int)batch.count)
        return arena_printf(arena, "the query gives %d columns, not one number",
                            sqlite3_column_count(statement));
    int status = sqlite3_step(statement);
    if (status == SQLITE_DONE)
        return "the query gives no row";
    for (size_t i = 0; status == SQLITE_ROW && i < batch.count; i++) {
        Measurement *measurement = batch.questions[i].measurement;
        measurement->error = read_number(arena, statement, (int)i, &measurement->value);
    }
    status = status == SQLITE_ROW ? sqlite3_step(statement) : status;
    if (status == SQLITE_ROW)
        return "the query gives several rows, not one number";
    return status == SQLITE_DONE ? NULL : connection_error(arena, connection);
}

static void run_batch(Arena *arena, Connection *connection, const Target *target, SqlBatch batch)
{
    sqlite3_stmt *statement = connection_prepare(connection, batch_sql(arena, target, batch));
    const char *error = read_row(arena, connection, statement, batch);
    sqlite3_finalize(statement);
    const size_t half = batch.count / 2;
    if (error && half) {
        run_batch(arena, connection, target, (SqlBatch){batch.questions, half});
        run_batch(arena, connection, target,
                  (SqlBatch){batch.questions + half, batch.count - half});
    } else if (error) {
        batch.questions[0].measurement->error = error;
    }
}

static void run_batches(Crew *crew, size_t member)
{
    SqlBatches *batches = (SqlBatches *)crew;
    for (size_t i; (i = batches->next++) < batches->list.count;)
        run_batch(batches->arenas[member], snapshot_connection(batches->snapshot, member),
                  batches->target, batches->list.items[i]);
}

/* Beside an aggregate, any other expression would silently be computed from one row alone. */
static bool can_share(const Visit *visit, const Target *target, const Check *check)
{
    if (!check->expression)
        return false;
    sqlite3_stmt *statement = connection_prepare(
        visit->connection, arena_printf(visit->arena, "SELECT %s FROM %s WHERE 0",
                                        check->expression->sql, target->from));
    const bool is_aggregate = statement && sqlite3_step(statement) == SQLITE_ROW;
    sqlite3_finalize(statement);
    return is_aggregate;
}

static void list_batches(const Visit *visit, SqlBatches *batches, const Questions *questions)
{
    Arena *arena = visit->arena;
    const size_t threads = snapshot_threads(visit->snapshot);
    LIST(Questions) groups = {0};
    Map filters = {0};
    FOR_EACH (question, questions) {
        const Check *check = question->check;
        const char *filter = check->filter ? check->filter->sql : "";
        const size_t index = can_share(visit, batches->target, check)
                                 ? map_intern(arena, &filters, filter, groups.count)
                                 : groups.count;
        if (index >= groups.count)
            LIST_PUSH(arena, &groups, (Questions){0});
        LIST_PUSH(arena, &groups.items[index], *question);
    }
    const size_t largest = (questions->count + threads - 1) / threads;
    FOR_EACH (group, &groups)
        for (size_t first = 0; first < group->count; first += largest)
            LIST_PUSH(arena, &batches->list,
                      (SqlBatch){group->items + first, MIN(largest, group->count - first)});
}

void measure_custom(const Visit *visit, const Target *target, const Questions *questions)
{
    SqlBatches batches = {.crew = {run_batches}, .snapshot = visit->snapshot, .target = target};
    list_batches(visit, &batches, questions);
    const size_t threads = MIN(snapshot_threads(visit->snapshot), batches.list.count);
    batches.arenas = ARENA_ARRAY(visit->arena, Arena *, threads);
    for (size_t i = 0; i < threads; i++)
        batches.arenas[i] = arena_new_child(visit->arena);
    crew_run(&batches.crew, threads);
}
