#include "core/scan/scan.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

static const char *both(Arena *arena, const char *first, const char *second)
{
    return first ? arena_printf(arena, "%s AND %s", first, second) : second;
}

void selection_add(Arena *arena, Selection *selection, const BoundFilter *filter)
{
    if (!filter)
        return;
    FOR_EACH (term, &filter->terms)
        LIST_PUSH(arena, &selection->terms, *term);
    FOR_EACH (window, &filter->windows)
        LIST_PUSH(arena, &selection->windows, *window);
    selection->sql = both(arena, selection->sql, filter->sql);
    selection->test = both(arena, selection->test, filter->test);
}

void selection_add_condition(Arena *arena, Selection *selection, const char *sql)
{
    FilterTerm term = {.text = sql, .sql = sql, .test = sql};
    selection_add(arena, selection,
                  &(BoundFilter){.sql = sql, .test = sql, .terms = {&term, 1, 1}});
}

Selection selection_prefix(Arena *arena, const Selection *selection, size_t count)
{
    if (count == selection->terms.count)
        return *selection;
    Selection prefix = {.within = selection->within};
    Strings sql = {0}, tests = {0};
    for (const FilterTerm *term = selection->terms.items; prefix.terms.count < count; term++) {
        LIST_PUSH(arena, &prefix.terms, *term);
        LIST_PUSH(arena, &sql, term->sql);
        LIST_PUSH(arena, &tests, term->test);
    }
    if (count) {
        prefix.sql = text_join(arena, &sql, " AND ");
        prefix.test = text_join(arena, &tests, " AND ");
    }
    return prefix;
}

const char *terms_passed_sql(Arena *arena, const FilterTerm *terms, size_t count)
{
    Buffer sql = {0};
    buffer_add(&sql, "CASE");
    /* Not IS NOT TRUE, which means something else if a column is called "true". */
    for (size_t i = 0; i + 1 < count; i++)
        buffer_printf(&sql, " WHEN CASE WHEN %s THEN 0 ELSE 1 END THEN %zu", terms[i].test, i);
    buffer_printf(&sql, " WHEN %s THEN %zu ELSE %zu END", terms[count - 1].test, count, count - 1);
    return buffer_finish(&sql, arena);
}

Scan scan_alone(Arena *arena, Connection *connection, const Table *table)
{
    return (Scan){.arena = arena,
                  .snapshot = snapshot_new(arena, connection, 1),
                  .table = table,
                  .from = table->sql};
}

Connection *scan_connection(const Scan *scan)
{
    return snapshot_connection(scan->snapshot, 0);
}

/* SQLite counts a table in one step, which only sqlite3_interrupt can stop: a second thread watches
 * for the cancellation meanwhile. */
typedef struct FullCount {
    Crew crew;
    Connection *connection;
    const char *sql;
    int64_t rows;
    bool succeeded;
    atomic_bool is_over;
} FullCount;

static void count_or_watch(Crew *crew, size_t member)
{
    FullCount *count = (FullCount *)crew;
    if (member == 0) {
        count->succeeded = connection_integer(count->connection, count->sql, &count->rows);
        count->is_over = true;
    }
    for (; !count->is_over; sqlite3_sleep(1))
        if (cancel_reason(connection_options(count->connection).cancel))
            sqlite3_interrupt(connection_handle(count->connection));
}

const char *scan_count_all(const Scan *scan, int64_t *rows)
{
    enum { QUICKLY_COUNTED = 100000 };
    FullCount count = {.crew = {count_or_watch},
                       .connection = scan_connection(scan),
                       .sql = arena_printf(scan->arena, "SELECT count(*) FROM %s", scan->from)};
    crew_run(&count.crew, scan->layout && scan->layout->rows < QUICKLY_COUNTED ? 1 : 2);
    *rows = count.rows;
    return count.succeeded ? NULL : connection_error(scan->arena, count.connection);
}
