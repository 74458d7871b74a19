#include "tests/support/outcome.h"

static void make_numbers(int count)
{
    run_sql("data.db", "CREATE TABLE t AS %s SELECT i AS n, i %% 10 AS digit FROM n",
            numbers_up_to(count));
}

static void the_first_verdict_that_applies_decides_and_names_its_threshold(void **state)
{
    static const struct {
        const char *rule, *summary, *threshold;
    } cases[] = {
        {"{assertion: row_count between 1 and 4}", "pass 4", "between 1 and 4"},
        {"{assertion: row_count < 4, warn: when > 0}", "fail 4", "< 4"},
        {"{assertion: row_count, warn: when > 1, fail: [when < 1, when > 3]}", "fail 4",
         "fail when < 1 or > 3"},
        {"{assertion: row_count, warn: when > 1, pass: when = 0}", "warn 4", "warn when > 1"},
        {"{assertion: row_count, pass: when = 0}", "fail 4", "pass when = 0"},
        {"{assertion: row_count > 0, warn: when > 9}", "pass 4", "> 0, warn when > 9"},
        {"{assertion: avg(n) = 2.500000000001}", "pass 2.5", "= 2.500000000001"},
        {"{assertion: avg(n) >= 2.50000000001}", "fail 2.5", ">= 2.50000000001"},
    };
    make_numbers(4);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome *outcome = run_rules(NULL, arena_printf(test_arena, "- %s\n", cases[i].rule));
        assert_string_equal(outcome_summary(outcome), cases[i].summary);
        assert_string_equal(outcome->results.items[0].threshold, cases[i].threshold);
    }
}

static void a_skip_names_the_term_that_left_no_rows(void **state)
{
    make_numbers(20000);
    const char *rules = "- {assertion: avg(n) > 0, filter: n > 5 AND digit = 11 AND n > 6}\n";
    const char *both = arena_printf(test_arena, "%s- min(n) > 0\n", rules);
    for (int shared = 0; shared < 2; shared++) {
        const Outcome *outcome = run_rules("n > 1", shared ? both : rules);
        assert_contains(outcome_notes(outcome, 0), "digit = 11");
        assert_int_equal(outcome_exit_status(outcome, true), EXIT_PASSED);

        outcome = run_rules("n > 1 AND n < 0 AND n > 2", shared ? both : rules);
        assert_contains(outcome_notes(outcome, 0), "n < 0");
        assert_int_equal(outcome_exit_status(outcome, true), EXIT_UNCHECKED);
    }
}

static void no_rows_are_judged_on_request_and_schema_ignores_filters(void **state)
{
    make_numbers(3);
    const Outcome *outcome =
        run_rules("n > 9", "- {assertion: row_count > 0, onEmpty: evaluate}\n"
                           "- {assertion: missing_percent(n) = 0, onEmpty: evaluate}\n"
                           "- {assertion: sum(n) = 0, onEmpty: evaluate}\n"
                           "- {assertion: schema, required: [N, gone]}\n"
                           "- table_size > 0\n");
    assert_string_equal(outcome_summary(outcome), "fail 0, pass 0, error, fail, pass 4096");
    assert_contains(outcome_notes(outcome, 3), "gone");
}

static void a_filter_that_fails_midway_takes_down_only_its_own_rules(void **state)
{
    make_numbers(30000);
    const Outcome *outcome = run_rules(
        NULL,
        "- {assertion: max(n) > 0, filter: &bad \"json(iif(n = 29000, '{', '1')) = '1'\"}\n"
        "- distinct_count(digit) = 10\n"
        "- {assertion: failed_count = 0, condition: abs(-9223372036854775807 - (n = 5)) = 0}\n"
        "- {assertion: row_count > 0, filter: *bad}\n"
        "- {assertion: row_count > 0, filter: digit = 1}\n",
        .jobs = 4);
    assert_string_equal(outcome_summary(outcome), "error, pass 10, error, error, pass 3000");
    assert_contains(outcome_notes(outcome, 0), "JSON");
    assert_contains(outcome_notes(outcome, 2), "overflow");
}

static void twelve_hundred_rules_run_on_six_hundred_columns(void **state)
{
    Buffer columns = {0}, rules = {0}, wanted = {0};
    for (int i = 0; i < 600; i++) {
        buffer_printf(&columns, "%si + %d AS c%d", i ? ", " : "", i, i);
        buffer_printf(&rules,
                      "- max(c%d) > 0\n- {assertion: distinct_count(c%d) > 0, filter: c%d > %d}\n",
                      i, i, i, i + 5);
        buffer_printf(&wanted, "%spass %d, pass 45", i ? ", " : "", i + 50);
    }
    run_sql("data.db", "CREATE TABLE t AS %s SELECT %s FROM n", numbers_up_to(50),
            buffer_finish(&columns, test_arena));
    assert_string_equal(outcome_summary(run_rules(NULL, buffer_finish(&rules, test_arena))),
                        buffer_finish(&wanted, test_arena));
}

static void integers_beyond_the_reals_keep_their_last_digit(void **state)
{
    run_sql("data.db",
            "CREATE TABLE t(n); INSERT INTO t VALUES (9007199254740993), (9007199254740992),"
            "(9223372036854775807), (9223372036854775805), (9223372036854775806), (1.5)");
    const Outcome *outcome = run_rules(NULL, "- max(n) > 0\n- percentile(n, 0.5) > 0\n- "
                                             "percentile(n, 0.8) > 0\n- distinct_count(n) > 0\n");
    assert_string_equal(
        outcome_summary(outcome),
        "pass 9223372036854775807, pass 9007199254740993, pass 9223372036854775806, pass 6");
}

static void values_that_cannot_be_read_are_noted_or_an_error(void **state)
{
    run_sql("data.db", "CREATE TABLE t(some, none, day, endless); INSERT INTO t VALUES"
                       "('4', 'x', '01/02/2024', 9e999), ('n/a', 'y', '03/02/2024', 1)");
    const Outcome *outcome = run_rules(
        NULL,
        "- median(\"some\") > 0\n- sum(none) > 0\n- freshness(day) < 1d\n- avg(endless) > 0\n");
    assert_string_equal(outcome_summary(outcome), "pass 4, error, error, error");
    assert_contains(outcome_notes(outcome, 0), "1 value that is no number, such as 'n/a'");
    assert_contains(outcome_notes(outcome, 1), "'y'");
    assert_contains(outcome_notes(outcome, 2), "to_date");
}

static void long_values_and_nuls_are_measured_whole(void **state)
{
    run_sql(
        "data.db",
        "CREATE TABLE t(v); INSERT INTO t VALUES (printf('%%.*c', 200000, 'x') || 'a'),"
        "(printf('%%.*c', 200000, 'x') || 'b'), ('a' || char(0) || 'b'), ('a' || char(0) || 'c')");
    assert_string_equal(
        outcome_summary(run_rules(NULL, "- max_length(v) > 0\n- distinct_count(v) > 0\n")),
        "pass 200001, pass 4");
}

static void custom_sql_must_give_one_number(void **state)
{
    static const char *const cases[][2] = {
        {"SELECT n FROM t", "several rows"}, {"SELECT n FROM t WHERE 0", "no row"},
        {"SELECT 1, 2", "2 columns"},        {"SELECT NULL", "NULL"},
        {"SELECT 'many'", "'many'"},
    };
    make_numbers(2);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome *outcome =
            run_rules(NULL, arena_printf(test_arena, "- {assertion: m > 0, m: {query: \"%s\"}}\n",
                                         cases[i][0]));
        assert_string_equal(outcome_summary(outcome), "error");
        assert_contains(outcome_notes(outcome, 0), cases[i][1]);
    }
}

static void expressions_that_share_a_statement_fail_alone(void **state)
{
    make_numbers(3);
    const Outcome *outcome =
        run_rules(NULL, "- {assertion: m > 0, m: {expression: sum(n)}}\n"
                        "- {assertion: m > 0, m: {expression: sum(9223372036854775807)}}\n"
                        "- {assertion: m > 0, m: {expression: max(n)}, filter: n < 3}\n"
                        "- {assertion: m > 0, m: {expression: min(n)}}\n");
    assert_string_equal(outcome_summary(outcome), "pass 6, error, pass 2, pass 1");
}

static void a_runaway_regex_is_an_error_not_a_count(void **state)
{
    run_sql("data.db", "CREATE TABLE t AS SELECT printf('%%.*c', 60, 'a') || '!' AS v");
    const Outcome *outcome =
        run_rules(NULL, "- {assertion: invalid_count(v) = 0, invalid: {regex: '^(a|aa)+$'}}\n"
                        "- {assertion: max_length(v) = 0, missing: {regex: '^(a|aa)+$'}}\n"
                        "- min_length(v) > 0\n");
    assert_string_equal(outcome_summary(outcome), "error, error, pass 61");
}

static void a_deadline_ends_an_endless_view(void **state)
{
    run_sql("data.db", "CREATE VIEW t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 "
                       "FROM n) SELECT i FROM n");
    const Cancel cancel = {.deadline = monotonic_seconds() + 0.05};
    const Outcome *outcome = run_rules(NULL, "- sum(i) > 0\n- row_count > 0\n", .cancel = &cancel);
    assert_string_equal(outcome_summary(outcome), "error, error");
    assert_contains(outcome_notes(outcome, 0), "timed out");
}

static void a_series_gives_what_its_single_runs_give(void **state)
{
    enum { DAYS = 5 };
    run_sql("data.db",
            "CREATE TABLE t AS %s SELECT i AS n, iif(i %% 2, date('2025-06-01', (i * 7 %% 20) || ' "
            "days'),"
            " unixepoch('2025-06-01') + i * 100) AS day FROM n",
            numbers_up_to(20000));
    const char *monitor =
        monitor_of_t("day >= '{{{today - 2 days}}}' AND day < '{{{tomorrow}}}' AND n > 9",
                     "- sum(n) > 0\n- {assertion: median(n) > 0, filter: n % 3 = 0}\n");
    /* The smaller limits leave room for only some of the sets of rows at a time. */
    const size_t limits[] = {0, 24000, 8000};
    for (size_t limit = 0; limit < COUNT_OF(limits); limit++) {
        Job *jobs[DAYS], *singles[DAYS];
        for (int i = 0; i < DAYS; i++) {
            const char *at = arena_printf(test_arena, "2025-06-%02d", 10 + 4 * i);
            jobs[i] = job_from(monitor, .at = at);
            singles[i] = job_from(monitor, .at = at);
        }
        Diagnostics diagnostics = {.arena = test_arena};
        const RunOptions options = {.jobs = 3, .memory_limit = limits[limit]};
        Outcome *outcomes[DAYS];
        run_series(test_arena, jobs, DAYS, &options, outcomes, &diagnostics);
        assert_int_equal(outcome_status(outcomes[0]), STATUS_PASS);
        for (int i = 0; i < DAYS; i++)
            assert_string_equal(
                outcome_summary(outcomes[i]),
                outcome_summary(run_job(test_arena, singles[i], &options, &diagnostics)));
    }
}

static void keys_in_an_unknown_collation_are_not_compared_as_bytes(void **state)
{
    run_sql(
        "data.db",
        "CREATE TABLE t(name COLLATE NOCASE, plain); INSERT INTO t VALUES ('é', 'é'), ('É', 'É');"
        "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'NOCASE', "
        "'unicode')");
    const Outcome *outcome = run_rules(
        NULL, "- duplicate_count(name) = 0\n"
              "- distinct_count(plain, name) = 2\n"
              "- {assertion: orphan_count(plain) = 0, references: {table: t, fields: name}}\n"
              "- {assertion: orphan_count(name) = 0, references: {table: t, fields: plain}}\n"
              "- missing_count(name) = 0\n");
    assert_string_equal(outcome_summary(outcome), "error, error, error, pass 0, pass 0");
    assert_contains(outcome_notes(outcome, 0), "collation");
}

static void an_expression_means_the_same_beside_others(void **state)
{
    make_numbers(3);
    const Outcome *outcome = run_rules(NULL,
                                       "- {assertion: m > 0, m: {expression: sum(n)}}\n"
                                       "- {assertion: m > 0, m: {expression: sum(n) OVER ()}}\n",
                                       .jobs = 1);
    assert_string_equal(outcome_summary(outcome), "pass 6, error");
}

static void an_example_is_cut_between_characters(void **state)
{
    run_sql("data.db", "CREATE TABLE t AS SELECT printf('%%.*c', 39, 'x') || 'é' AS v");
    const Outcome *outcome =
        run_rules(NULL, "- sum(v) > 0\n- {assertion: m > 0, m: {expression: max(v)}}\n");
    assert_contains(outcome_notes(outcome, 0), "xxx'");
    assert_contains(outcome_notes(outcome, 1), "xxx'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_first_verdict_that_applies_decides_and_names_its_threshold),
        TEST(a_skip_names_the_term_that_left_no_rows),
        TEST(no_rows_are_judged_on_request_and_schema_ignores_filters),
        TEST(a_filter_that_fails_midway_takes_down_only_its_own_rules),
        TEST(twelve_hundred_rules_run_on_six_hundred_columns),
        TEST(integers_beyond_the_reals_keep_their_last_digit),
        TEST(values_that_cannot_be_read_are_noted_or_an_error),
        TEST(long_values_and_nuls_are_measured_whole),
        TEST(custom_sql_must_give_one_number),
        TEST(expressions_that_share_a_statement_fail_alone),
        TEST(a_runaway_regex_is_an_error_not_a_count),
        TEST(a_deadline_ends_an_endless_view),
        TEST(a_series_gives_what_its_single_runs_give),
        TEST(keys_in_an_unknown_collation_are_not_compared_as_bytes),
        TEST(an_expression_means_the_same_beside_others),
        TEST(an_example_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
