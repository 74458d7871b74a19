#include "tests/support/program.h"

#include <stdio.h>
#include <stdlib.h>

static const char history[] = "state/dqmon/history.db";

static void write_monitor(const char *head, const char *filter, const char *rules)
{
    write_file("m.yaml", arena_printf(test_arena,
                                      "%s\ndatasets:\n  - tables: t\n    filter: \"%s\"\n"
                                      "    dataSource: {path: data.db}\nrules:\n%s\n",
                                      head, filter, rules));
}

static void start(const char *rules)
{
    run_sql("data.db", "CREATE TABLE t(n); INSERT INTO t VALUES (0)");
    write_monitor("", "", rules);
}

static Ran run_at(const char *time)
{
    return DQMON("run", "m.yaml", "--format", "json", "--trigger-time", time);
}

static Ran run_with(const char *time, const char *value)
{
    run_sql("data.db", "UPDATE t SET n = %s", value);
    return run_at(time);
}

#define assert_json(ran, path, wanted) assert_string_equal(json_at((ran).out, path), wanted)

static void change_is_against_the_last_earlier_result(void **state)
{
    start("- change for sum(n) < 15\n- change percent for sum(n) < 50%");
    Ran ran = run_with("2025-06-10", "-40");
    assert_json(ran, "results.*.status", "skip skip");
    assert_contains(ran.out, "no earlier result");
    run_with("2025-06-20", "1000");
    run_with("2025-06-12", "999");
    ran = run_with("2025-06-12", "-30");
    assert_json(ran, "results.0.value", "10");
    assert_json(ran, "results.*.status", "pass pass");
    assert_json(ran, "results.0.notes.0", "-30 against -40 at 2025-06-10 00:00");
    assert_true(strtod(json_at(ran.out, "results.1.value"), NULL) == 25);
}

static void any_change_from_zero_is_beyond_every_bound(void **state)
{
    start("- change percent for sum(n) between -1000% and 1000%");
    run_with("2025-06-10", "0");
    assert_exits(run_with("2025-06-11", "0"), 0);
    assert_exits(run_with("2025-06-12", "-1"), 1);
    assert_exits(run_with("2025-06-12", "1"), 1);
}

static void rounding_is_no_change(void **state)
{
    start("- change for sum(n) = 0");
    run_with("2025-06-10", "0.3");
    assert_exits(run_with("2025-06-11", "0.1 + 0.2"), 0);
}

static void days_are_those_of_the_zone_and_the_worst_decides(void **state)
{
    start("");
    write_monitor("timezone: Asia/Tokyo", "",
                  "- change 1 day ago for sum(n) < 100\n"
                  "- change 1 day ago and 1 month ago and 7 days ago for sum(n) < 100\n"
                  "- change avg last 2 days for sum(n) < 100\n"
                  "- change 3 days ago for sum(n) < 100");
    run_with("2025-05-16 23:00", "100");
    run_with("2025-06-13 23:50", "470");
    run_with("2025-06-14 02:00", "480");
    run_with("2025-06-14 12:00", "490");
    run_with("2025-06-15 00:05", "0");
    const Ran ran = run_with("2025-06-15 00:10", "500");
    assert_json(ran, "results.*.status", "pass fail pass skip");
    assert_json(ran, "results.0.value", "20");
    assert_json(ran, "results.1.value", "400");
    assert_contains(json_at(ran.out, "results.1.notes"), "no result of 2025-06-08");
    assert_contains(json_at(ran.out, "results.2.notes"), "against 480 on average over 3 results");
}

static void a_retry_replaces_the_run_before_it(void **state)
{
    run_sql("data.db", "CREATE TABLE t(d); INSERT INTO t VALUES (20250601), (20250602)");
    write_monitor("", "d = '$[yyyymmdd]'", "- change for row_count <= 0");
    run_at("2025-06-01 06:00");
    run_sql("data.db", "INSERT INTO t VALUES (20250602)");
    assert_exits(run_at("2025-06-02 06:00"), 1);
    assert_exits(run_at("2025-06-02 06:30"), 1);
    assert_json(DQMON("history", "m.yaml", "--format", "json"), "rules.0.results.*.triggerTime",
                "2025-06-01T06:00:00Z 2025-06-02T06:30:00Z");
}

static void schema_changes_are_named(void **state)
{
    start("- {assertion: change for schema, warn: when column add, fail: when column delete}");
    assert_json(run_at("2025-06-10"), "status", "skip");
    run_sql("data.db", "ALTER TABLE t ADD COLUMN extra");
    const Ran ran = run_at("2025-06-11");
    assert_json(ran, "status", "warn");
    assert_json(ran, "results.0.notes.0", "column \"extra\" was added");
    assert_json(run_at("2025-06-12"), "status", "pass");
    run_sql("data.db", "DROP TABLE t; CREATE TABLE other(a)");
    assert_exits(run_at("2025-06-13"), 3);
    run_sql("data.db", "CREATE TABLE t(n)");
    assert_exits(run_at("2025-06-14"), 1);
}

static void some_runs_only_read(void **state)
{
    start("- change for sum(n) = 0");
    assert_exits(DQMON("run", "m.yaml", "--no-history"), 0);
    assert_exits(DQMON("run", "m.yaml", "--rule", "1"), 0);
    assert_contains(DQMON("history", "m.yaml").out, "Nothing has been recorded");
    assert_false(file_exists(history));
    run_with("2025-06-10", "1");
    run_sql("data.db", "UPDATE t SET n = 2");
    assert_exits(DQMON("run", "m.yaml", "--no-history"), 1);
    assert_exits(DQMON("run", "m.yaml", "--rule", "1"), 1);
    assert_string_equal(run_sql(history, "SELECT count(*) FROM result"), "1");
}

static void a_bad_history_is_an_error_only_for_rules_that_need_it(void **state)
{
    start("- row_count = 1");
    write_file(history, "notes of mine");
    Ran ran = run_at("2025-06-10");
    assert_exits(ran, 0);
    assert_json(ran, "diagnostics.*.level", "warning");
    write_monitor("", "n < '$[yyyy]'", "- row_count = 1\n- change for row_count = 0");
    ran = run_at("2025-06-10");
    assert_exits(ran, 3);
    assert_json(ran, "results.*.status", "pass error");
    assert_contains(json_at(ran.out, "results.1.notes.0"), "cannot write the history");
    assert_exits(DQMON("history", "m.yaml"), 3);
    assert_exits(DQMON("backfill", "m.yaml", "--from", "2025-06-01", "--to", "2025-06-02"), 3);
    assert_string_equal(read_file(history), "notes of mine");
}

/* A row a day through 2025, lower at weekends. */
static void make_sales(const char *filter, const char *rules)
{
    run_sql("data.db",
            "CREATE TABLE t AS WITH RECURSIVE days(i) AS (SELECT 0 UNION ALL SELECT i + 1"
            " FROM days WHERE i < 364) SELECT date('2025-01-06', i || ' days') AS d,"
            " 500 + i + i * i %% 13 - 300 * (i %% 7 >= 5) AS n FROM days");
    write_monitor("", filter, rules);
}

static Ran backfill(const char *from, const char *to)
{
    return DQMON("backfill", "m.yaml", "--from", from, "--to", to, "--format", "json");
}

static void a_backfill_lets_anomalies_be_found_at_once(void **state)
{
    make_sales("d = '{{{today}}}'", "- anomaly detection for sum(n)");
    assert_json(backfill("2025-02-01", "2025-02-20"), "runs", "20");
    assert_contains(run_at("2025-02-21").out, "needs 21 earlier results and has 20");
    const Ran filled = backfill("2025-01-06", "2025-06-13");
    assert_exits(filled, 0);
    assert_json(filled, "rules.0.recorded", "159");
    assert_json(filled, "rules.0.statuses.skip", "21");
    assert_exits(run_at("2025-06-14"), 0);
    run_sql("data.db", "UPDATE t SET n = n - 300 WHERE d = '2025-06-16'");
    const Ran ran = run_at("2025-06-16");
    assert_exits(ran, 1);
    assert_in_range(strtol(json_at(ran.out, "results.0.band.low"), NULL, 10), 640, 666);
    assert_contains(ran.out, "from 60 results, allowing for trend and weekends");
}

static void a_backfill_names_what_it_cannot_know(void **state)
{
    make_sales("", "- {name: Whole table, assertion: row_count > 0}\n"
                   "- {assertion: sum(n) < 0, filter: \"d = '{{{today}}}'\"}\n"
                   "- {assertion: sum(n) > 0, filter: \"d >= '{{{today}}}'\"}");
    const Ran ran = backfill("2025-02-01", "2025-02-03");
    assert_exits(ran, 0);
    assert_json(ran, "leftOut.*.name", "Whole table");
    assert_json(ran, "rules.*.recorded", "3 3");
    assert_json(ran, "rules.0.notes", "[]");
    assert_contains(json_at(ran.out, "rules.1.notes"), "no latest date");
    assert_json(DQMON("history", "m.yaml", "--format", "json"), "rules.0.results", "[]");
    const Ran table = DQMON("backfill", "m.yaml", "--from", "2025-02-01", "--to", "2025-02-03");
    assert_contains(table.out, "Whole table  left out");
    assert_contains(table.out, "table_size");
    assert_contains(table.out, "Recorded 6 results of 3 runs");
}

static void a_backfill_reports_what_stops_it(void **state)
{
    make_sales("d = '{{{today}}}'", "- sum(gone) > 0\n- sum(n) > 0");
    const Ran ran = backfill("2025-02-01", "2025-02-03");
    assert_exits(ran, 3);
    assert_json(ran, "rules.*.recorded", "0 3");
    assert_contains(json_at(ran.out, "rules.0.notes"), "gone");
    assert_json(DQMON("history", "m.yaml", "--format", "json"), "runs", "[]");
    assert_exits(backfill("2025-02-03", "2025-02-01"), 2);
    assert_exits(DQMON("backfill", "m.yaml", "--from", "2025-02-01"), 2);
}

static void history_shows_trends_without_the_database(void **state)
{
    start("- {name: Total, assertion: sum(n) < 25}\n- change for sum(n) < 100");
    run_with("2025-06-10", "0");
    run_with("2025-06-11", "15");
    run_with("2025-06-12", "30");
    assert_int_equal(remove("data.db"), 0);
    setenv("LC_ALL", "C.UTF-8", 1);
    const Ran table = DQMON("history", "m.yaml");
    assert_exits(table, 0);
    assert_contains(table.out, "last run 2025-06-12 00:00 UTC  ✗ fail  score 50%");
    assert_contains(table.out, "▁▄▇         30 ✗ 2025-06-12");
    assert_contains(DQMON("history", "m.yaml", "--rule", "2").out, "+15  30 against 15");
    const Ran json = DQMON("history", "m.yaml", "--format", "json", "--limit", "2");
    assert_json(json, "runs.*.status", "pass fail");
    assert_json(json, "rules.0.results.*.value", "15 30");
    assert_json(json, "rules.1.results.*.measured", "15 30");
}

static void the_demo_has_a_past_unless_told_not_to(void **state)
{
    assert_exits(DQMON("demo", "shop", "--trigger-time", "2025-06-15 08:00", "--no-history"), 0);
    assert_false(file_exists(history));
    for (int round = 0; round < 2; round++) {
        assert_exits(DQMON("demo", "shop", "--trigger-time", "2025-06-15 08:00"), 0);
        const Ran ran = DQMON("history", "shop/sales.yaml", "--format", "json");
        assert_json(ran, "rules.0.results.51.status", "fail");
        assert_json(ran, "rules.0.results.60.status", "pass");
        assert_json(ran, "rules.0.results.61", "absent");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(change_is_against_the_last_earlier_result),
        TEST(any_change_from_zero_is_beyond_every_bound),
        TEST(rounding_is_no_change),
        TEST(days_are_those_of_the_zone_and_the_worst_decides),
        TEST(a_retry_replaces_the_run_before_it),
        TEST(schema_changes_are_named),
        TEST(some_runs_only_read),
        TEST(a_bad_history_is_an_error_only_for_rules_that_need_it),
        TEST(a_backfill_lets_anomalies_be_found_at_once),
        TEST(a_backfill_names_what_it_cannot_know),
        TEST(a_backfill_reports_what_stops_it),
        TEST(history_shows_trends_without_the_database),
        TEST(the_demo_has_a_past_unless_told_not_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
