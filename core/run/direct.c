#include "core/run/direct.h"

#include "core/base/text.h"
#include "core/db/sql.h"

#include <math.h>

/* Gives NULL, or why the statement does not give one number. */
static const char *read_one_number(const Visit *visit, sqlite3_stmt *statement, Number *number)
{
    if (sqlite3_column_count(statement) != 1)
        return arena_printf(visit->arena, "the query gives %d columns, not one number",
                            sqlite3_column_count(statement));
    int status = sqlite3_step(statement);
    if (status == SQLITE_DONE)
        return "the query gives no row";
    if (status == SQLITE_ROW) {
        const Value value = value_of_column(statement, 0);
        if (value.type == VALUE_NULL)
            return "the query gives NULL, not a number";
        if (!value_as_number(&value, number) || !isfinite(number_as_double(*number)))
            return arena_printf(visit->arena, "the query gives '%.40s', which is no number",
                                (const char *)sqlite3_column_text(statement, 0));
        status = sqlite3_step(statement);
    }
    if (status == SQLITE_ROW)
        return "the query gives several rows, not one number";
    return status == SQLITE_DONE ? NULL : connection_error(visit->arena, visit->connection);
}

static void measure_sql(const Visit *visit, const Target *target, const Check *check,
                        Measurement *measurement)
{
    Arena *arena = visit->arena;
    const char *sql =
        check->query ? check->query->sql
                     : arena_printf(arena, "SELECT %s FROM %s WHERE %s", check->expression->sql,
                                    target->from, target_where(arena, target, check));
    sqlite3_stmt *statement = connection_prepare(visit->connection, sql);
    measurement->error = statement ? read_one_number(visit, statement, &measurement->value)
                                   : connection_error(arena, visit->connection);
    sqlite3_finalize(statement);
}

static void measure_pages(const Visit *visit, const Target *target, const Check *check,
                          Measurement *measurement)
{
    (void)check;
    Arena *arena = visit->arena;
    const Table *table = target->table;
    const char *sql =
        arena_printf(arena, "SELECT sum(pgsize) FROM dbstat(%s, 1) WHERE name = %s",
                     sql_string(arena, table->schema), sql_string(arena, table->name));
    if (table->kind == TABLE_VIEW || table->kind == TABLE_VIRTUAL)
        measurement->error = arena_printf(arena, "%s stores no rows of its own", table->name);
    else if (!connection_integer(visit->connection, sql, &measurement->value.integer))
        measurement->error = connection_error(arena, visit->connection);
}

static const char *without_spaces(Arena *arena, const char *text)
{
    Buffer kept = {0};
    for (; *text; text++)
        if (*text != ' ')
            buffer_add_char(&kept, *text);
    return buffer_finish(&kept, arena);
}

static const char *type_complaint(Arena *arena, const Table *table, const ColumnType *wanted)
{
    const Column *column = table_column(table, wanted->column);
    if (!column)
        return arena_printf(arena, "column %s is absent", wanted->column);
    if (text_same_name(without_spaces(arena, column->type), without_spaces(arena, wanted->type)))
        return NULL;
    return arena_printf(arena, "column %s is %s, not %s", column->name,
                        *column->type ? column->type : "untyped", wanted->type);
}

static void measure_schema(const Visit *visit, const Target *target, const Check *check,
                           Measurement *measurement)
{
    Arena *arena = visit->arena;
    Strings *complaints = &measurement->notes;
    FOR_EACH (name, &check->rule->required)
        if (!table_column(target->table, *name))
            LIST_PUSH(arena, complaints,
                      arena_printf(arena, "required column %s is absent", *name));
    FOR_EACH (name, &check->rule->forbidden)
        if (table_column(target->table, *name))
            LIST_PUSH(arena, complaints,
                      arena_printf(arena, "forbidden column %s is there", *name));
    FOR_EACH (type, &check->rule->types) {
        const char *complaint = type_complaint(arena, target->table, type);
        if (complaint)
            LIST_PUSH(arena, complaints, complaint);
    }
    measurement->value = number_integer((int64_t)complaints->count);
}

void measure_directly(const Visit *visit, const Target *target, const Check *check,
                      Measurement *measurement)
{
    static void (*const ways[])(const Visit *, const Target *, const Check *, Measurement *) = {
        [SOURCE_SQL] = measure_sql,
        [SOURCE_PAGES] = measure_pages,
        [SOURCE_SCHEMA] = measure_schema,
    };
    ways[check->rule->metric->source](visit, target, check, measurement);
}
