#include "tests/support/outcome.h"

#include "core/run/rows.h"

static void make_table(void)
{
    run_sql("data.db",
            "CREATE TABLE t(id, day, code TEXT COLLATE NOCASE);"
            "INSERT INTO t VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 1, 'A'), (4, 1, NULL), (5, 1, ''),"
            " (6, 1, 'n/a'), (7, 1, 'n/a'), (8, 2, 'b'), (9, 2, NULL);"
            "CREATE TABLE p(code); INSERT INTO p VALUES ('a'), (NULL)");
}

static FailedRows *open_rows(const char *rule, Diagnostics *diagnostics)
{
    static const RunOptions options = {.jobs = 2};
    Job *job = job_from(monitor_of_t("day = 1", arena_printf(test_arena, "- {%s}\n", rule)));
    Target *target = job->targets.items;
    return failed_rows_open(test_arena, job, target, target->checks.items, &options, diagnostics);
}

static const char *first_column(const Sample *sample)
{
    Buffer ids = {0};
    FOR_EACH (row, &sample->rows)
        buffer_printf(&ids, "%d", (int)(*row)->integer);
    return buffer_finish(&ids, test_arena);
}

static void the_rows_are_those_that_were_counted(void **state)
{
    static const char *const cases[][2] = {
        {"assertion: missing_count(code) = 0", "45"},
        {"assertion: invalid_count(code) = 0, valid: {values: [a, b]}, missing: {values: [n/a]}",
         "35"},
        {"assertion: duplicate_count(code) = 0, missing: {values: [n/a]}", "13"},
        {"assertion: orphan_count(code) = 0, references: {table: p, fields: code}, filter: id < 6",
         "235"},
        {"assertion: failed_count = 0, condition: id > 5 OR id = 1", "167"},
        {"assertion: max(id) = 0, failedRowsQuery: 'SELECT id FROM ${table} WHERE id > 6;'", "7"},
    };
    make_table();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics diagnostics = {.arena = test_arena};
        FailedRows *rows = open_rows(cases[i][0], &diagnostics);
        assert_non_null(rows);
        const Sample *sample = failed_rows_sample(test_arena, rows, 100);
        assert_string_equal(first_column(sample), cases[i][1]);
        assert_int_equal(failed_rows_total(rows), sample->rows.count);
        failed_rows_close(rows);

        const char *rule =
            arena_printf(test_arena, "- {%s, collectFailedRows: true}\n", cases[i][0]);
        assert_string_equal(first_column(run_rules("day = 1", rule)->results.items[0].failed_rows),
                            cases[i][1]);
    }
}

static void a_metric_of_the_whole_table_has_no_rows_to_show(void **state)
{
    make_table();
    Diagnostics diagnostics = {.arena = test_arena};
    assert_null(open_rows("assertion: avg(id) > 0", &diagnostics));
    assert_contains(diagnostics_listed(&diagnostics), "failedRowsQuery");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_rows_are_those_that_were_counted),
        TEST(a_metric_of_the_whole_table_has_no_rows_to_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
