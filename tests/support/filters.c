#include "tests/support/filters.h"

#include "core/value/zone.h"

#include <inttypes.h>

static void close_connection(void *connection)
{
    connection_close(connection);
}

Bench *bench_new(const char *setup)
{
    static unsigned made;
    const Database database = {.path = arena_printf(test_arena, "bench%u.db", made++)};
    run_sql(database.path, "PRAGMA synchronous = OFF; BEGIN; %s; COMMIT", setup);
    Bench *bench = ARENA_NEW(test_arena, Bench);
    bench->scope = (Scope){.trigger = INT64_C(1749974400) * INSTANT_SECOND, .zone = zone_utc()};
    const char *error;
    Connection *connection =
        connection_open(test_arena, &database, (ConnectionOptions){.zone = zone_utc()}, &error);
    assert_non_null(connection);
    arena_on_free(test_arena, close_connection, connection);
    bench->place = (FilterPlace){
        connection, catalog_find(connection_catalog(connection), NULL, "t"), NULL, NULL};
    return bench;
}

void bench_declare(Bench *bench, const char *name, VariableType type, const char *value)
{
    Binding binding = {.name = name, .type = type};
    Diagnostics diagnostics = {.arena = test_arena};
    assert_true(binding_assign(test_arena, &binding, phrase_new(test_arena, name, value), false,
                               &bench->scope, &diagnostics));
    scope_declare(test_arena, &bench->scope, binding);
}

const BoundFilter *bench_bind(Bench *bench, const char *text, FilterKind kind)
{
    bench->diagnostics = (Diagnostics){.arena = test_arena};
    const Filter *filter = filter_parse(test_arena, phrase_new(test_arena, "filter", text), kind,
                                        &bench->scope, &bench->diagnostics);
    return filter ? filter_bind(test_arena, filter, &bench->place, &bench->diagnostics) : NULL;
}

const BoundFilter *bench_must_bind(Bench *bench, const char *text, FilterKind kind)
{
    const BoundFilter *bound = bench_bind(bench, text, kind);
    if (!bound)
        fail_msg("%.300s: %s", text, diagnostics_first_error(&bench->diagnostics, 0));
    return bound;
}

const char *bench_rows_where(const Bench *bench, const char *sql)
{
    const FilterPlace *place = &bench->place;
    const char *id = place->table->rowid ? place->table->rowid : "id";
    sqlite3_stmt *statement = connection_prepare(
        place->connection,
        arena_printf(test_arena, "SELECT %s FROM %s AS %s WHERE %s ORDER BY +%s", id,
                     place->table->sql, place->alias ? place->alias : place->table->name, sql, id));
    Buffer rows = {0};
    int status = SQLITE_ERROR;
    while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW)
        buffer_printf(&rows, "%s%d", rows.length ? "," : "", sqlite3_column_int(statement, 0));
    if (status != SQLITE_DONE)
        fail_msg("%.300s: %s", sql, connection_error(test_arena, place->connection));
    sqlite3_finalize(statement);
    return buffer_finish(&rows, test_arena);
}

static void check_form(const Bench *bench, const BoundFilter *bound, const char *sql,
                       const char *rows)
{
    const char *found = bench_rows_where(bench, sql);
    if (!text_equal(found, rows))
        fail_msg("%s\n%s gives [%s]\n%s gives [%s]", bound->text, bound->sql, rows, sql, found);
}

static const char *window_sql(const DateWindow *window)
{
    Strings keys = {0};
    FOR_EACH (key, &window->keys)
        LIST_PUSH(test_arena, &keys,
                  arena_printf(test_arena, "%s >= %s AND %s < %s", window->subject, key->low,
                               window->subject, key->high));
    return arena_printf(test_arena, "dq_instant(%s) BETWEEN %" PRId64 " AND %" PRId64 " AND (%s)",
                        window->subject, window->from, window->to,
                        keys.count ? text_join(test_arena, &keys, " OR ") : "1");
}

const char *bench_rows(Bench *bench, const char *text)
{
    const BoundFilter *bound = bench_must_bind(bench, text, FILTER_CONDITION);
    const char *rows = bench_rows_where(bench, bound->sql);
    Strings sqls = {0}, tests = {0};
    FOR_EACH (term, &bound->terms) {
        LIST_PUSH(test_arena, &sqls, term->sql);
        LIST_PUSH(test_arena, &tests, term->test);
    }
    FOR_EACH (window, &bound->windows)
        LIST_PUSH(test_arena, &tests, window_sql(window));
    check_form(bench, bound, arena_printf(test_arena, "CASE WHEN %s THEN 1 END", bound->test),
               rows);
    check_form(bench, bound, text_join(test_arena, &sqls, " AND "), rows);
    check_form(bench, bound, text_join(test_arena, &tests, " AND "), rows);
    return rows;
}

void bench_check_rows(Bench *bench, const RowsCase *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *rows = bench_rows(bench, cases[i].filter);
        if (!text_equal(rows, cases[i].rows))
            fail_msg("%s matches [%s], not [%s]", cases[i].filter, rows, cases[i].rows);
    }
}
