/* Validating a filter, as the editor does on every key, and the cost of ALL. */
#include "tests/bench/timing.h"
#include "tests/support/job.h"
#include "tests/support/outcome.h"
#include "tests/support/program.h"

#include <stdlib.h>

enum { TABLES = 200, FILTER_BYTES = 2048, VALIDATIONS = 201 };

static const char *long_filter(void)
{
    Buffer filter = {0};
    for (int i = 0; filter.length < FILTER_BYTES; i++)
        buffer_printf(
            &filter,
            "%s(total > %d AND state IN ('open', 'late') OR made_at >= '$[yyyymmdd-%d]' OR "
            "id IN (SELECT id FROM t%d WHERE note LIKE 'x%%'))",
            i ? " AND " : "", i, i, i * 7 % TABLES);
    return buffer_finish(&filter, test_arena);
}

static void time_validation(void)
{
    Buffer schema = {0};
    for (int i = 0; i < TABLES; i++)
        buffer_printf(
            &schema,
            "CREATE TABLE t%d(id INTEGER PRIMARY KEY, total REAL, state TEXT, made_at TEXT, note);"
            "CREATE INDEX i%d ON t%d(made_at);",
            i, i, i);
    run_sql("data.db", "BEGIN; %s COMMIT", buffer_finish(&schema, test_arena));
    const char *error;
    Connection *connection =
        connection_open(test_arena, &(Database){.path = "data.db"}, (ConnectionOptions){0}, &error);
    const Scope *scope = &job_from(monitor_of_t(NULL, ""))->scope;
    const Phrase *text = phrase_new(test_arena, "filter", long_filter());
    const FilterPlace place = {.connection = connection,
                               .table = catalog_find(connection_catalog(connection), NULL, "t1")};
    double milliseconds[VALIDATIONS];
    for (size_t i = 0; i < VALIDATIONS; i++) {
        const double start = monotonic_seconds();
        Arena *arena = arena_new();
        Diagnostics diagnostics = {.arena = arena};
        const Filter *filter = filter_parse(arena, text, FILTER_CONDITION, scope, &diagnostics);
        assert_non_null(filter_bind(arena, filter, &place, &diagnostics));
        arena_free(arena);
        milliseconds[i] = 1000 * (monotonic_seconds() - start);
    }
    connection_close(connection);
    print_figure("validating 2 KB against 200 tables", median_of(milliseconds, VALIDATIONS), "ms",
                 2);
}

static Timed time_filter(const char *filter)
{
    return TIME_DQMON("run", "--db", "all.db", "--table", "big", "--filter", filter, "--rule",
                      "row_count > 1", "--format", "json");
}

static void time_all(const char *name, const char *column)
{
    double quantified[REPEATS], by_hand[REPEATS];
    for (size_t i = 0; i < REPEATS; i++) {
        const Timed all = time_filter(
            arena_printf(test_arena, "%s > ALL (SELECT %s FROM small)", column, column));
        const Timed max = time_filter(
            arena_printf(test_arena, "%s > (SELECT max(%s) FROM small)", column, column));
        assert_string_equal(json_at(all.out, "results.0.value"),
                            json_at(max.out, "results.0.value"));
        quantified[i] = all.seconds;
        by_hand[i] = max.seconds;
    }
    print_figure(name, median_of(quantified, REPEATS) / median_of(by_hand, REPEATS),
                 "times > max()", 2);
}

static void benchmark(void)
{
    print_heading("Filters", "", "");
    time_validation();
    run_sql("all.db",
            "CREATE TABLE big(x INTEGER, word TEXT); CREATE TABLE small(x INTEGER, word TEXT);"
            "%s INSERT INTO big SELECT i * 7919 %% 1000003, printf('w%%07d', i * 7919 %% 1000003) "
            "FROM n;"
            "INSERT INTO small SELECT * FROM big WHERE x < 500000 LIMIT 100000",
            numbers_up_to(1000000));
    time_all("> ALL, 1,000,000 by 100,000 integers", "x");
    time_all("the same in text", "word");
}

int main(void)
{
    return bench_run(benchmark);
}
