#include "tests/support/program.h"
#include "tests/support/refreshing.h"

#include <signal.h>
#include <unistd.h>

#define LAST_TWO "query: SELECT * FROM s, key: id, preClean: id > 2"
#define IDS "SELECT group_concat(id) FROM (SELECT id FROM t ORDER BY id)"

static void set_up(const char *extract, const char *rules)
{
    run_sql("data.db", "CREATE TABLE t(id, v); INSERT INTO t VALUES (1,1),(2,2),(3,3),(4,'gone')");
    run_sql("source.db", "CREATE TABLE s(id, v); INSERT INTO s VALUES (3,30),(5,'new')");
    write_file("m.yaml", refresh_monitor(extract, rules));
}

static void it_needs_to_be_told_off_a_terminal(void **state)
{
    set_up(LAST_TWO, NULL);
    const Ran ran = DQMON_WITH_INPUT("y\n", "refresh", "m.yaml");
    assert_exits(ran, 2);
    assert_contains(ran.err, "--yes");
    assert_exits(DQMON("refresh", "m.yaml", "--yes", "--dry-run"), 2);
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
}

static void a_dry_run_shows_samples_and_records_nothing(void **state)
{
    set_up(LAST_TWO, "row_count = 4");
    const Ran ran = DQMON("refresh", "m.yaml", "--dry-run");
    assert_exits(ran, 0);
    assert_contains(ran.out, "new");
    assert_contains(ran.out, "gone");
    assert_contains(ran.out, "t is as before");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
    assert_false(file_exists("state/dqmon/history.db"));
}

static void an_applied_one_reports_and_records(void **state)
{
    set_up(LAST_TWO, "max(id) = 4");
    const Ran ran = DQMON("refresh", "m.yaml", "--yes", "--format", "json");
    assert_exits(ran, 1);
    static const char *const members[][2] = {
        {"applied", "true"}, {"read", "2"},      {"deleted", "2"},   {"inserted", "2"},
        {"lost", "1"},       {"rowsAfter", "4"}, {"status", "fail"}, {"results.0.value", "5"}};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        assert_string_equal(json_at(ran.out, members[i][0]), members[i][1]);
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,5");
    assert_true(file_exists("state/dqmon/history.db"));
}

static void an_undone_one_records_nothing(void **state)
{
    set_up(LAST_TWO, "{assertion: max(id) = 4, severity: High}");
    const Ran ran = DQMON("refresh", "m.yaml", "--yes");
    assert_exits(ran, 1);
    assert_contains(ran.out, "High rule did not pass: t is as before");
    assert_false(file_exists("state/dqmon/history.db"));
}

static void a_failure_is_not_called_forced(void **state)
{
    set_up("query: SELECT * FROM s, preClean: id > 3, expire: id < 3", NULL);
    run_sql("data.db", "CREATE UNIQUE INDEX i ON t(id)");
    run_sql("source.db", "DELETE FROM s WHERE id = 5; ALTER TABLE s DROP v");
    const Ran ran = DQMON("refresh", "m.yaml", "--yes");
    assert_exits(ran, 3);
    assert_contains(ran.err, "UNIQUE");
    assert_contains(ran.out, "refused: the query lacks");
}

static void a_broken_constraint_leaves_no_figures(void **state)
{
    set_up("query: SELECT * FROM s", NULL);
    run_sql("data.db", "CREATE UNIQUE INDEX i ON t(id)");
    Ran ran = DQMON("refresh", "m.yaml", "--dry-run");
    assert_exits(ran, 3);
    assert_contains(ran.err, "UNIQUE");
    assert_contains(ran.out, "t is as before");
    assert_lacks(ran.out, "as it would be");
    assert_lacks(ran.out, "Rows to");
    ran = DQMON("refresh", "m.yaml", "--yes", "--format", "json");
    assert_string_equal(json_at(ran.out, "rowsAfter"), "null");
}

static void a_refusal_gives_the_figures_and_the_remedy(void **state)
{
    set_up("expire: id > 1", NULL);
    Ran ran = DQMON("refresh", "m.yaml", "--yes");
    assert_exits(ran, 3);
    assert_contains(ran.out, "from 4 to 1");
    assert_contains(ran.out, "--force");
    ran = DQMON("refresh", "m.yaml", "--yes", "--format", "json");
    assert_string_equal(json_at(ran.out, "status"), "error");
    assert_string_equal(json_at(ran.out, "deleted"), "3");
    assert_exits(DQMON("refresh", "m.yaml", "--yes", "--force"), 0);
    assert_string_equal(run_sql("data.db", IDS), "1");
}

static void an_extract_can_be_started_from_nothing(void **state)
{
    set_up("query: SELECT * FROM s WHERE id > 5", NULL);
    assert_int_equal(unlink("data.db"), 0);
    assert_contains(DQMON("refresh", "m.yaml", "--yes").err, "make an empty file");
    write_file("data.db", "");
    assert_contains(DQMON("check", "m.yaml").out, "a refresh creates a missing table");
    const Ran ran = DQMON("refresh", "m.yaml", "--yes");
    assert_exits(ran, 0);
    assert_contains(ran.out, "t had no rows to delete or to read");
}

static void a_monitor_without_an_extract_is_invalid(void **state)
{
    write_file("m.yaml", "datasets: [{tables: t, dataSource: {path: data.db}}]\n");
    const Ran ran = DQMON("refresh", "m.yaml", "--yes", "--format", "json");
    assert_exits(ran, 2);
    assert_string_equal(json_at(ran.out, "applied"), "false");
}

static void check_holds_the_query_against_the_table(void **state)
{
    set_up(LAST_TWO, NULL);
    assert_exits(DQMON("check", "m.yaml"), 0);
    run_sql("source.db", "ALTER TABLE s ADD COLUMN more");
    const Ran ran = DQMON("check", "m.yaml");
    assert_exits(ran, 2);
    assert_contains(ran.out, "\"more\", which t lacks");
}

#define ENDLESS "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"

/* The rule keeps the transaction open, with the rows changed, until the signal comes. */
static void a_signal_leaves_the_table_as_before(void **state)
{
    set_up(LAST_TWO, "{assertion: endless > 0, endless: {query: '" ENDLESS "'}}");
    const Running running =
        program_start((Call){.arguments = ARGUMENTS("refresh", "m.yaml", "--yes")});
    for (int tries = 0; tries < 5000 && !file_exists("data.db-journal"); tries++)
        usleep(2000);
    kill(running.process, SIGINT);
    const Ran ran = program_wait(running);
    assert_exits(ran, 128 + SIGINT);
    assert_contains(ran.err, "interrupted");
    assert_contains(ran.out, "t is as before");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
}

static void a_limit_on_file_size_is_an_error(void **state)
{
    set_up("query: 'SELECT id, zeroblob(100000) AS v FROM s', preClean: id > 2", NULL);
    const Ran ran = run_script("ulimit -f 64; dqmon refresh m.yaml --yes");
    assert_exits(ran, 3);
    assert_contains(ran.out, "t is as before");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
}

static void the_demo_s_extract_has_drifted(void **state)
{
    assert_exits(DQMON("demo", ".", "--no-history"), 0);
    const Ran ran = DQMON("refresh", "extract.yaml", "--yes", "--format", "json");
    assert_exits(ran, 0);
    assert_string_equal(json_at(ran.out, "lost"), "3");
    assert_string_not_equal(json_at(ran.out, "expired"), "0");
    assert_string_equal(run_sql("shop.db", "SELECT * FROM recent_orders EXCEPT"
                                           " SELECT id, created_at, status, amount FROM orders"),
                        "");
    static const char *const examples[] = {"last-7-days", "keep-one-year"};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *path = arena_printf(test_arena, "man/examples/%s.yaml", examples[i]);
        assert_exits(DQMON_WITH_INPUT(read_file(source_path(path)), "refresh", "-", "--db",
                                      "shop.db", "--yes"),
                     0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_needs_to_be_told_off_a_terminal),
        TEST(a_dry_run_shows_samples_and_records_nothing),
        TEST(an_applied_one_reports_and_records),
        TEST(an_undone_one_records_nothing),
        TEST(a_failure_is_not_called_forced),
        TEST(a_broken_constraint_leaves_no_figures),
        TEST(a_refusal_gives_the_figures_and_the_remedy),
        TEST(an_extract_can_be_started_from_nothing),
        TEST(a_monitor_without_an_extract_is_invalid),
        TEST(check_holds_the_query_against_the_table),
        TEST(a_signal_leaves_the_table_as_before),
        TEST(a_limit_on_file_size_is_an_error),
        TEST(the_demo_s_extract_has_drifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
