/* The SQL that SQLite is given, its use of indexes, and its limits. */
#include "tests/support/filters.h"

#include <string.h>

static const char SHOP[] =
    "CREATE TABLE t(id INTEGER PRIMARY KEY, total REAL, code TEXT, day TEXT, stamp INTEGER, loose);"
    "CREATE INDEX by_total ON t(total); CREATE INDEX by_code ON t(code); CREATE INDEX by_day ON "
    "t(day);"
    "CREATE INDEX by_stamp ON t(stamp); CREATE INDEX by_loose ON t(loose); CREATE VIEW v AS SELECT "
    "*, day AS due FROM t;"
    "INSERT INTO t VALUES (1, 5, '20', '2025-06-15', 0, 0), (2, 700, '200', '2025-06-16', 0, 0)";

static const char *answer(const Bench *bench, const char *sql, int column)
{
    sqlite3_stmt *statement = connection_prepare(bench->place.connection, sql);
    assert_non_null(statement);
    Buffer rows = {0};
    while (sqlite3_step(statement) == SQLITE_ROW)
        buffer_printf(&rows, "%s=%s;", sqlite3_column_name(statement, column),
                      sqlite3_column_text(statement, column));
    sqlite3_finalize(statement);
    return buffer_finish(&rows, test_arena);
}

static void common_filters_stay_plain(void **state)
{
    static const char *const cases[][2] = {
        {"((total<500) and (code='paid'))", "total < 500.0 AND code = 'paid'"},
        {"total > 500 or day = '20250615'",
         "(total > 500.0 AND +total <= 9e999 OR day = '20250615')"},
        {"code > 5 AND id - (1 - 2) * 3 IN (1)", "dq_number(code) > 5 AND id - (1 - 2) * 3 IN (1)"},
        {"day > '2025-06-15'", "dq_instant(day) > 1749945600000000 /* 2025-06-15 */"},
        {"day >= '2025-06-15' AND id AND day <= CURRENT_TIMESTAMP",
         "dq_within(day, 1749945600000000 /* 2025-06-15 */, 1749974400000000 /* 2025-06-15 "
         "08:00:00 */) AND id"},
    };
    Bench *bench = bench_new(SHOP);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(bench_must_bind(bench, cases[i][0], FILTER_CONDITION)->test,
                            cases[i][1]);
}

static void indexes_stay_in_use(void **state)
{
    static const char *const queries[] = {
        "SELECT * FROM t WHERE total > 500",
        "SELECT * FROM t WHERE id IN (1, 2) OR total = 3",
        "SELECT * FROM t WHERE loose BETWEEN 1 AND 2",
        "SELECT * FROM v WHERE total = 5",
        "SELECT * FROM v WHERE due = '{{{today}}}'",
        "SELECT * FROM t WHERE day = '$[yyyymmdd]'",
        "SELECT * FROM t WHERE day >= '2025-06-01'",
        "SELECT * FROM t WHERE day < '2020-06-01'",
        "SELECT * FROM t WHERE stamp >= date_sub(CURRENT_DATE, 7)",
        "SELECT * FROM t WHERE loose >= '2025-06-01' AND loose < '2025-07-01'",
        "SELECT * FROM ${table} WHERE day IN ('2025-06-01', '2025-06-03')",
        "SELECT * FROM t a CROSS JOIN t b ON b.code = a.code WHERE a.id = 1",
        "SELECT * FROM t a CROSS JOIN t b ON b.code = a.id + 1 WHERE a.id = 1",
    };
    Bench *bench = bench_new(SHOP);
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        const char *sql = bench_must_bind(bench, queries[i], FILTER_QUERY)->sql;
        const char *plan = answer(bench, arena_printf(test_arena, "EXPLAIN QUERY PLAN %s", sql), 3);
        if (strstr(plan, "SCAN"))
            fail_msg("%s: %s", queries[i], plan);
    }
}

static void terms_and_windows_describe_the_top_level(void **state)
{
    Bench *bench = bench_new(SHOP);
    const BoundFilter *bound = bench_must_bind(
        bench, " (day >= {{{yesterday}}} AND (id OR 1)) AND day < '$[yyyymmdd]' AND random() > 0\n",
        FILTER_CONDITION);
    assert_string_equal(
        bound->text, "(day >= '2025-06-14' AND (id OR 1)) AND day < '20250615' AND random() > 0");
    assert_true(filter_uses(bound->filter)->trigger);
    assert_int_equal(bound->terms.count, 4);
    assert_string_equal(bound->terms.items[0].text, "day >= '2025-06-14'");
    assert_string_equal(bound->terms.items[1].text, "(id OR 1)");
    assert_true(bound->terms.items[2].is_stable && !bound->terms.items[3].is_stable);
    assert_int_equal(bound->windows.count, 1);
    assert_string_equal(bound->windows.items[0].column->name, "day");
    assert_int_equal(bound->windows.items[0].to + 1 - bound->windows.items[0].from, INSTANT_DAY);
    assert_string_equal(bench_must_bind(bench, "day=$[yyyymmdd]/code=07", FILTER_CONDITION)->text,
                        "day = '20250615' AND code = '07'");
    assert_false(bench_must_bind(bench, "query: day < date('now')", FILTER_CONDITION)
                     ->terms.items[0]
                     .is_stable);
}

static void queries_read_the_filtered_rows_and_keep_their_headings(void **state)
{
    static const char *const cases[][2] = {
        {"select sum(code>100) from ${table};", "sum(code>100)=1;"},
        {"SELECT ${table}.id FROM ${table} WHERE t.code > 30", "id=2;"},
        {"SELECT count(*) n FROM ${table} a, ${table} AS b, t", "n=2;"},
    };
    Bench *bench = bench_new(SHOP);
    bench->place.rows_sql = "SELECT * FROM t WHERE id = 2";
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            answer(bench, bench_must_bind(bench, cases[i][0], FILTER_QUERY)->sql, 0), cases[i][1]);
    assert_string_equal(bench_must_bind(bench, "sum(code > 9)/count(*)", FILTER_EXPRESSION)->sql,
                        "sum(dq_number(code) > 9) / count(*)");
}

static const char *repeated(const char *before, size_t times, const char *middle, const char *after)
{
    Buffer text = {0};
    buffer_repeat(&text, before, times);
    buffer_add(&text, middle);
    buffer_repeat(&text, after, times);
    return buffer_finish(&text, test_arena);
}

static void takes_long_filters(void **state)
{
    Bench *bench = bench_new(SHOP);
    const char *const filters[] = {
        repeated("code = 'x' OR ", 10000, "id = 2", ""),
        repeated("total > 9 AND ", 1500, "1", ""),
        repeated("(", 900, "id = 2", ")"),
        repeated("id = 9 OR (", 400, "id = 2", ")"),
        arena_printf(test_arena, "code IN (%s)", repeated("7, ", 30000, "200", "")),
    };
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        assert_string_equal(
            bench_rows_where(bench, bench_must_bind(bench, filters[i], FILTER_CONDITION)->sql),
            "2");
    /* A preview puts all the terms into one statement, where bare constants cost their square. */
    const BoundFilter *long_one =
        bench_must_bind(bench, repeated("id <> 9 AND ", 1500, "id = 2", ""), FILTER_CONDITION);
    assert_contains(long_one->terms.items[1500].test, "(SELECT 2)");
}

static void refuses_what_is_past_a_limit(void **state)
{
    Bench *bench = bench_new(SHOP);
    const char *const filters[] = {
        repeated(" ", 1 << 20, "1", ""),
        repeated("(", 5000, "1", ")"),
        repeated("NOT ", 5000, "1", ""),
        repeated("1 = ", 5000, "1", ""),
        repeated("id + ", 5000, "1", ""),
        repeated("(SELECT * FROM ", 5000, "t", ")"),
        repeated("code > ALL (SELECT code FROM t WHERE ", 40, "1", ")"),
    };
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        assert_null(bench_bind(bench, filters[i], FILTER_CONDITION));
        assert_contains(diagnostics_first_error(&bench->diagnostics, 0), "limit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(common_filters_stay_plain),
        TEST(indexes_stay_in_use),
        TEST(terms_and_windows_describe_the_top_level),
        TEST(queries_read_the_filtered_rows_and_keep_their_headings),
        TEST(takes_long_filters),
        TEST(refuses_what_is_past_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
