/* check, preview and rows */
#include "tests/support/job.h"
#include "tests/support/program.h"

#include <string.h>

#define JSON "--format", "json"

static void set_up(const char *filter, const char *rules)
{
    run_sql("data.db", "CREATE TABLE t(id INTEGER, amount REAL, remark TEXT);"
                       "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 4000)"
                       "INSERT INTO t SELECT i, iif(i %% 2, i / 2.0, NULL),"
                       "  iif(i = 2, '=1+1' || char(27), 'a remark of some length') FROM n;"
                       "CREATE VIEW u AS SELECT * FROM t WHERE id < 5");
    write_file("m.yaml", monitor_of_t(filter, rules));
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

static void check_says_what_is_valid(void **state)
{
    set_up("amount = NULL", "- min(id) > 9999\n");
    const Ran ran = DQMON("check", "m.yaml");
    assert_exits(ran, 0);
    assert_contains(ran.out, "warning: ");
    assert_contains(ran.out, "m.yaml is valid: 1 rule on 1 table, with 1 warning\n");
    assert_string_equal(json_at(DQMON("check", "m.yaml", JSON).out, "status"), "pass");
    assert_exits(DQMON("check", "m.yaml", "--db", "nowhere.db"), 3);
}

static void check_points_at_an_unknown_column(void **state)
{
    set_up(NULL, "");
    write_file("m.yaml", "datasets: [{tables: [t]}]\nrules:\n- min(amout) > 0\n");
    const Ran ran = DQMON("check", "m.yaml", "--db", "data.db");
    assert_exits(ran, 2);
    assert_string_equal(ran.out,
                        "m.yaml:3:7: error: no column \"amout\" in t; did you mean \"amount\"?\n"
                        "    3 | - min(amout) > 0\n"
                        "      |       ^~~~~\n");
    assert_exits(DQMON("run", "m.yaml", "--db", "data.db"), 3);
}

static void preview_counts_terms_and_rules(void **state)
{
    set_up("id <= 1000 AND amount IS NOT NULL",
           "- row_count > 1\n- {assertion: min(id) > 0, filter: id > 2000}\n- table_size > 0\n");
    Ran ran = DQMON("preview", "m.yaml", JSON);
    assert_exits(ran, 0);
    assert_string_equal(json_at(ran.out, "tables.0.total"), "4000");
    assert_string_equal(json_at(ran.out, "tables.0.terms.*.matched"), "1000 500");
    assert_string_equal(json_at(ran.out, "tables.0.rules.*.matched"), "500 0 4000");
    assert_string_equal(json_at(ran.out, "tables.0.sql"), "absent");

    ran = DQMON("preview", "m.yaml");
    assert_contains(ran.out, "t  500 of 4,000 rows (12.5%)\n"
                             "  1,000  id <= 1000\n"
                             "    500  AND amount IS NOT NULL\n");
    assert_contains(ran.out, "will be skipped");
    assert_false(file_exists("state"));
}

static void preview_shows_sql_that_gives_the_same_rows(void **state)
{
    set_up("id <= 10", "- {assertion: min(id) > 0, filter: amount IS NULL}\n");
    const Ran ran = DQMON("preview", "m.yaml", "--sql", JSON);
    const char *sql = json_at(ran.out, "tables.0.rules.0.sql.filter");
    assert_string_equal(run_sql("data.db", "SELECT count(*) FROM (%s)", sql), "5");
    assert_contains(DQMON("preview", "m.yaml", "--sql").out, sql);
}

static void preview_goes_on_after_a_rule_s_error(void **state)
{
    set_up(NULL, "- {assertion: min(id) > 0, filter: nothing = 1}\n- row_count > 0\n");
    const Ran ran = DQMON("preview", "m.yaml", JSON);
    assert_exits(ran, 3);
    assert_string_equal(json_at(ran.out, "tables.0.rules.*.matched"), "null 4000");
}

static void rows_come_in_every_format(void **state)
{
    set_up(NULL, "- {name: Amounts, assertion: missing_count(amount) = 0}\n");
    Ran ran = DQMON("rows", "m.yaml", "--rule", "Amounts", "--limit", "2", JSON);
    assert_exits(ran, 0);
    assert_string_equal(json_at(ran.out, "total"), "2000");
    assert_string_equal(json_at(ran.out, "rows.*.id"), "2 4");

    ran = DQMON("rows", "m.yaml", "--rule", "1", "--format", "csv");
    assert_true(text_starts_with(ran.out, "id,amount,remark\n2,,'=1+1�\n"));
    assert_int_equal(count_lines(ran.out), 101);
    assert_contains(ran.err, "the first 100 of 2,000 rows");

    ran = DQMON("rows", "m.yaml", "--rule", "1");
    assert_contains(ran.out, "2,000 rows of t break rule 1: Amounts");
    assert_contains(ran.out, "\n200  NULL    a remark of some length\nthe first 100");
    assert_lacks(ran.out, "\033");
}

static void rows_are_streamed_to_the_end(void **state)
{
    set_up(NULL, "- missing_count(amount) = 0\n");
    Ran ran = DQMON("rows", "m.yaml", "--rule", "1", "--limit", "0", JSON);
    assert_string_equal(json_at(ran.out, "rows.1999.id"), "4000");
    ran = DQMON("rows", "m.yaml", "--rule", "1", "--limit", "0");
    assert_int_equal(count_lines(strstr(ran.out, " id  amount")), 2001);
}

static void a_reader_that_leaves_ends_the_rows_quietly(void **state)
{
    set_up(NULL, "- {assertion: failed_count = 0, condition: id > 0}\n");
    const Ran ran =
        run_script("set -o pipefail; dqmon rows m.yaml --rule 1 --limit 0 --format json | true");
    assert_exits(ran, 3);
    assert_string_equal(ran.err, "");
}

static void rows_needs_one_rule_with_rows_on_one_table(void **state)
{
    set_up(NULL, "");
    write_file("m.yaml", "datasets: [{tables: [t, u], dataSource: {path: data.db}}]\n"
                         "rules: [missing_count(amount) = 0, avg(amount) > 0]\n");
    Ran ran = DQMON("rows", "m.yaml", "--rule", "1");
    assert_exits(ran, 2);
    assert_contains(ran.err, "rule 1 runs on t, u; choose one with --table");
    ran = DQMON("rows", "m.yaml", "--rule", "1", "--table", "u", JSON);
    assert_string_equal(json_at(ran.out, "total"), "2");
    ran = DQMON("rows", "m.yaml", "--rule", "2", "--table", "u", JSON);
    assert_exits(ran, 2);
    assert_contains(json_at(ran.out, "diagnostics.0.message"), "failedRowsQuery");
    assert_contains(DQMON("rows", "m.yaml", "--rule", "3").err, "among the monitor's 2 rules");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(check_says_what_is_valid),
        TEST(check_points_at_an_unknown_column),
        TEST(preview_counts_terms_and_rules),
        TEST(preview_shows_sql_that_gives_the_same_rows),
        TEST(preview_goes_on_after_a_rule_s_error),
        TEST(rows_come_in_every_format),
        TEST(rows_are_streamed_to_the_end),
        TEST(a_reader_that_leaves_ends_the_rows_quietly),
        TEST(rows_needs_one_rule_with_rows_on_one_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
