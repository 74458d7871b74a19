/* How far an index narrows a scan, and that it loses no row. */
#include "tests/support/filters.h"
#include "tests/support/outcome.h"

#include "core/scan/shortcut.h"

/* A hundred days from 2025-03-08 to 2025-06-15, and what `more` adds. */
static Bench *bench_of_days(const char *type, const char *index, const char *more)
{
    return bench_new(arena_printf(
        test_arena,
        "CREATE TABLE t(day %s, shop INT); CREATE INDEX i ON t(%s); INSERT INTO t %s SELECT "
        "strftime('%%Y%%m%%d', '2025-06-15', -(i / 61) || ' days'), i %% 2 FROM n; %s",
        type, index, numbers_up_to(6099), more));
}

static int64_t count_where(const Bench *bench, const char *sql)
{
    int64_t count;
    assert_true(connection_integer(bench->place.connection,
                                   arena_printf(test_arena, "SELECT count(*) FROM t WHERE %s", sql),
                                   &count));
    return count;
}

static int64_t entries_walked(Bench *bench, const char *filter)
{
    Connection *connection = bench->place.connection;
    const Table *table = bench->place.table;
    const Scan scan = {test_arena, snapshot_new(test_arena, connection, 1), table, table->sql,
                       .layout = layout_survey(test_arena, connection, table)};
    Selection selection = {0};
    selection_add(test_arena, &selection, bench_must_bind(bench, filter, FILTER_CONDITION));
    assert_null(snapshot_begin(test_arena, scan.snapshot));
    const Shortcut shortcut = shortcut_find(&scan, &selection);
    snapshot_end(scan.snapshot);
    int64_t walked = 0, matched = 0;
    FOR_EACH (condition, &shortcut.conditions) {
        walked += count_where(bench, *condition);
        matched +=
            count_where(bench, arena_printf(test_arena, "%s AND %s", *condition, selection.test));
    }
    assert_true(shortcut.conditions.count > 0);
    assert_int_equal(matched, count_where(bench, selection.test));
    return walked;
}

static void one_bound_narrows_days_stored_as_digits(void **state)
{
    Bench *bench = bench_of_days("TEXT", "day", "");
    assert_int_equal(entries_walked(bench, "day >= '$[yyyymmdd-6]'"), 7 * 61 - 1);
    assert_int_equal(entries_walked(bench, "day < '2025-03-10'"), 2 * 61);
    assert_int_equal(entries_walked(bench, "day > CURRENT_DATE"), 0);
}

static void dates_tested_in_the_index_give_the_rows_that_a_scan_gives(void **state)
{
    static const char *const filters[] = {
        "day >= '2025-03-04' AND day < '2025-03-12'",
        "day > '2025-03-04 10:00' AND n % 3 > 0 AND day <= '2025-03-12' AND day <> '2025-03-06'",
        "day IN ('2025-03-02', '2025-03-09') AND day > '2025-03-03'",
        "day BETWEEN '2025-02-20' AND '2025-03-09'",
    };
    const char *rules = "- {assertion: sum(n) > 0, filter: \"day >= '2025-03-05'\"}\n";
    run_sql("data.db",
            "CREATE TABLE t AS %s SELECT i AS n, CASE i %% 7 WHEN 0 THEN d || ' 25:00' WHEN 1 THEN"
            " unixepoch(d) WHEN 2 THEN d || 'T01:00+08:00' ELSE d END AS day FROM"
            " (SELECT i, date('2025-01-01', (i * i %% 201) || ' days') AS d FROM n)",
            numbers_up_to(9000));
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        const char *scanned = outcome_summary(run_rules(filters[i], rules));
        run_sql("data.db", "CREATE INDEX by_day ON t(day)");
        assert_string_equal(outcome_summary(run_rules(filters[i], rules, .jobs = 3)), scanned);
        run_sql("data.db", "DROP INDEX by_day");
    }
}

static void one_bound_narrows_days_after_another_column_of_the_index(void **state)
{
    Bench *bench = bench_of_days("", "shop, day", "");
    assert_int_equal(entries_walked(bench, "shop = 1 AND day >= '$[yyyymmdd]'"), 30);
}

static void unix_times_among_the_days_are_kept(void **state)
{
    Bench *bench = bench_of_days(
        "TEXT", "day",
        "INSERT INTO t(day) VALUES ('2025060100'), ('202504010'), ('20250231'), ('2025')");
    assert_true(entries_walked(bench, "day >= '2025-06-15'") < 6099);
    assert_true(entries_walked(bench, "day < '2025-03-10'") < 6099);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(one_bound_narrows_days_stored_as_digits),
        TEST(dates_tested_in_the_index_give_the_rows_that_a_scan_gives),
        TEST(one_bound_narrows_days_after_another_column_of_the_index),
        TEST(unix_times_among_the_days_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
