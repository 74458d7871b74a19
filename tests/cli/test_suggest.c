#include "tests/support/program.h"

static void make_shop(const char *path)
{
    run_sql(path, "CREATE TABLE \"Order Lines\"(id INTEGER PRIMARY KEY, day TEXT);"
                  "INSERT INTO \"Order Lines\" VALUES (1, '2025-06-14'), (2, '2025-06-15')");
}

static void the_monitor_runs_from_anywhere(void **state)
{
    make_shop("${shop}.db");
    const Ran ran = DQMON("suggest", "--db", "${shop}.db", "--table", "order lines");
    assert_exits(ran, 0);
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "# The primary key.\n  - duplicate_count(id) = 0\n");
    assert_contains(ran.out, "# No rule is about freshness, as the newest day is 2025-06-15.\n");
    assert_false(file_exists("state/dqmon/history.db"));
    write_file("checks/lines.yaml", ran.out);
    const Ran run = DQMON("run", "checks/lines.yaml");
    assert_exits(run, 0);
    assert_string_equal(run.err, "");
}

static void json_has_the_monitor_and_each_reason(void **state)
{
    make_shop("shop.db");
    const Ran ran = DQMON("suggest", "--db", "shop.db", "--table", "Order Lines", "--format",
                          "json", "--trigger-time", "2025-06-15");
    assert_string_equal(json_at(ran.out, "rows"), "2");
    assert_contains(json_at(ran.out, "rules.1.assertion"), "freshness(day)");
    assert_string_equal(json_at(ran.out, "rules.2.reason"), "The primary key.");
    assert_exits(DQMON_WITH_INPUT(json_at(ran.out, "monitor"), "check", "-"), 0);

    const Ran wrong = DQMON("suggest", "--db", "shop.db", "--table", "none", "--format", "json");
    assert_string_equal(json_at(wrong.out, "status"), "error");
    assert_contains(json_at(wrong.out, "diagnostics.0.message"), "no table");
}

static void a_failure_prints_no_monitor(void **state)
{
    make_shop("shop.db");
    run_sql("shop.db", "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
                       "SELECT i + 1 FROM n) SELECT i FROM n");
    const struct {
        Ran ran;
        int status;
        const char *message;
    } cases[] = {
        {DQMON("suggest", "--db", "shop.db"), 2, "give --db and one --table"},
        {DQMON("suggest", "--db", "shop.db", "--table", "a", "--table", "b"), 2, "one --table"},
        {DQMON("suggest", "--db", "shop.db", "--table", "\xff"), 2, "UTF-8"},
        {DQMON("suggest", "--db", "shop.db", "--table", "a", "--trigger-time", "x"), 2,
         "--trigger"},
        {DQMON("suggest", "--db", "shop.db", "--table", "Order Line"), 3, "did you mean"},
        {DQMON("suggest", "--db", "none.db", "--table", "t"), 3, "none.db"},
        {DQMON("suggest", "--db", "shop.db", "--table", "endless", "--timeout", "0.2s"), 3,
         "timed out"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_exits(cases[i].ran, cases[i].status);
        assert_contains(cases[i].ran.err, cases[i].message);
        assert_string_equal(cases[i].ran.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_monitor_runs_from_anywhere),
        TEST(json_has_the_monitor_and_each_reason),
        TEST(a_failure_prints_no_monitor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
