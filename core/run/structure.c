#include "core/run/structure.h"

#include "core/db/sql.h"

static void measure_pages(const Visit *visit, const Table *table, Measurement *measurement)
{
    Arena *arena = visit->arena;
    const char *sql =
        arena_printf(arena, "SELECT sum(pgsize) FROM dbstat(%s, 1) WHERE name = %s",
                     sql_string(arena, table->schema), sql_string(arena, table->name));
    if (table->kind == TABLE_VIEW || table->kind == TABLE_VIRTUAL)
        measurement->error = arena_printf(arena, "%s stores no rows of its own", table->name);
    else if (!connection_integer(visit->connection, sql, &measurement->value.integer))
        measurement->error = connection_error(arena, visit->connection);
}

static const char *type_complaint(Arena *arena, const Table *table, const ColumnType *wanted)
{
    const Column *column = table_column(table, wanted->column);
    if (!column)
        return arena_printf(arena, "column %s is absent", wanted->column);
    if (column_types_equal(column->type, wanted->type))
        return NULL;
    return arena_printf(arena, "column %s is %s, not %s", column->name,
                        *column->type ? column->type : "untyped", wanted->type);
}

static void measure_schema(Arena *arena, const Table *table, const BoundRule *rule,
                           Measurement *measurement)
{
    Strings *complaints = &measurement->notes;
    FOR_EACH (name, &rule->required)
        if (!table_column(table, *name))
            LIST_PUSH(arena, complaints,
                      arena_printf(arena, "required column %s is absent", *name));
    FOR_EACH (name, &rule->forbidden)
        if (table_column(table, *name))
            LIST_PUSH(arena, complaints,
                      arena_printf(arena, "forbidden column %s is there", *name));
    FOR_EACH (type, &rule->types) {
        const char *complaint = type_complaint(arena, table, type);
        if (complaint)
            LIST_PUSH(arena, complaints, complaint);
    }
    measurement->value = number_integer((int64_t)complaints->count);
}

void measure_structure(const Visit *visit, const Target *target, const Question *question)
{
    if (question->check->rule->metric->source == SOURCE_PAGES)
        measure_pages(visit, target->table, question->measurement);
    else
        measure_schema(visit->arena, target->table, question->check->rule, question->measurement);
}
