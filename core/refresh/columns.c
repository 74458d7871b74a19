#include "core/refresh/columns.h"

#include "core/base/text.h"
#include "core/db/sql.h"

static bool add_column(Work *work, const char *name, const char *type)
{
    Arena *arena = work->arena;
    const Phrase *query = filter_phrase(work->job->extract->query);
    const Column *stored = work->table ? table_column(work->table, name) : NULL;
    if (work_read_column(work, name))
        return work_fail(work, query, "the query has two columns called \"%s\"", name);
    if (work->table && !stored) {
        const char *nearest = table_nearest_column(work->table, name);
        return work_fail(work, query, "the query has a column \"%s\", which %s lacks; %s", name,
                         work->target->name,
                         nearest ? arena_printf(arena, "did you mean AS \"%s\"?", nearest)
                                 : "leave it out, or rename it with AS");
    }
    LIST_PUSH(arena, &work->columns,
              (ReadColumn){arena_strdup(arena, name), arena_strdup(arena, type ? type : ""),
                           .stored = stored});
    return true;
}

static bool mark_key(Work *work, const Phrase *name)
{
    ReadColumn *column = work_read_column(work, name->text);
    if (!column) {
        Nearest nearest = {.typed = name->text};
        FOR_EACH (other, &work->columns)
            nearest_offer(&nearest, other->name);
        diagnostic_suggest(work->diagnostics,
                           diagnose_error(work->diagnostics, name,
                                          "the key \"%s\" is no column of the query", name->text),
                           nearest.best);
        return false;
    }
    if (column->stored && column->stored->collation == COLLATION_OTHER)
        return work_fail(work, name,
                         "keys cannot be compared: \"%s\" has the collation %s, which only the "
                         "program that made the database knows",
                         name->text, work_collation(work, column->stored));
    column->is_key = work->has_key = true;
    return true;
}

bool columns_pair(Work *work, sqlite3_stmt *query)
{
    const size_t errors = work->diagnostics->errors;
    for (int i = 0; i < sqlite3_column_count(query); i++)
        add_column(work, sqlite3_column_name(query, i), sqlite3_column_decltype(query, i));
    FOR_EACH (name, &work->job->extract->key)
        mark_key(work, *name);
    return work->diagnostics->errors == errors;
}

/* A condition for the values of `v` that a column of that affinity would turn into others. */
static const char *converted_by(Affinity affinity)
{
    switch (affinity) {
    case AFFINITY_NONE:
        return "0";
    case AFFINITY_TEXT:
        return "typeof(v) IN ('integer', 'real')";
    case AFFINITY_REAL:
        return "typeof(v) = 'integer' OR typeof(v) = 'text' AND v = CAST(v AS NUMERIC)";
    default:
        return "typeof(v) = 'real' AND v = CAST(v AS INTEGER) OR "
               "typeof(v) = 'text' AND v = CAST(v AS NUMERIC)";
    }
}

/* A column keeps the source's type unless that would change a value, as it can after a UNION. */
const char *columns_define(Work *work)
{
    Arena *arena = work->arena;
    Strings definitions = {0};
    FOR_EACH (column, &work->columns) {
        int64_t is_untyped = !*column->type || text_same_name(column->type, "ANY");
        if (!is_untyped &&
            !work_count(work, &is_untyped,
                        "SELECT 1 FROM (SELECT c%zu AS v FROM " STAGE ") WHERE %s",
                        definitions.count, converted_by(affinity_of_type(column->type))))
            return NULL;
        const char *name = sql_name_as_typed(arena, column->name);
        LIST_PUSH(arena, &definitions,
                  is_untyped
                      ? name
                      : arena_printf(arena, "%s %s", name, sql_name_as_typed(arena, column->type)));
    }
    return text_join(arena, &definitions, ", ");
}
