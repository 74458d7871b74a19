#include "tests/support/connections.h"
#include "tests/support/job.h"

static Diagnostics diagnostics;
static Connection *connection;

static const Target *resolved(Job *job)
{
    Target *target = job->targets.items;
    diagnostics = (Diagnostics){.arena = test_arena};
    connection = connection_to(&target->database, (ConnectionOptions){.zone = job->scope.zone});
    target_resolve(test_arena, target, connection, &diagnostics);
    return target;
}

static void a_table_is_found_plain_qualified_or_quoted(void **state)
{
    static const char *const cases[][3] = {
        {"order lines", "main", "Order Lines"},
        {"[Order Lines]", "main", "Order Lines"},
        {"old.\"Order Lines\"", "old", "Order Lines"},
        {"a.b", "main", "a.b"},
        {"MAIN.a.b", "main", "a.b"},
        {"`a.b`", "main", "a.b"},
    };
    run_sql("data.db", "CREATE TABLE \"Order Lines\"(a); CREATE TABLE \"a.b\"(a)");
    run_sql("old.db", "CREATE TABLE \"Order Lines\"(a)");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Target *target = resolved(job_from(arena_printf(
            test_arena,
            "datasets: {tables: '%s', dataSource: {path: data.db, attach: {old: old.db}}}",
            cases[i][0])));
        assert_null(target->error);
        assert_string_equal(target->table->schema, cases[i][1]);
        assert_string_equal(target->table->name, cases[i][2]);
    }
}

static void a_column_may_follow_its_table_or_alias(void **state)
{
    run_sql("data.db", "CREATE TABLE t(a, b, \"t.b\")");
    const Check *checks = resolved(job_from("datasets: {tables: t, alias: o}\n"
                                            "rules: [max(O.a) > 0, max(t.b) > 0, max(u.a) > 0]",
                                            .database = "data.db"))
                              ->checks.items;
    assert_string_equal(checks[0].columns.items[0]->name, "a");
    assert_string_equal(checks[1].columns.items[0]->name, "t.b");
    assert_contains(checks[2].error, "no column \"u.a\"");
}

static void a_reference_defaults_to_the_primary_key_in_its_order(void **state)
{
    run_sql("data.db", "CREATE TABLE t(a, b); CREATE TABLE p(x, y, PRIMARY KEY(y, x))");
    const Check *check =
        resolved(job_from(monitor_of_t(
                     NULL, "- {rule: 'orphan_count(a, b) = 0', references: {table: p}}")))
            ->checks.items;
    assert_string_equal(check->parent_columns.items[0]->name, "y");
    assert_string_equal(check->parent_columns.items[1]->name, "x");
}

static void rules_share_what_they_have_in_common(void **state)
{
    run_sql("data.db", "CREATE TABLE t(a)");
    const Check *checks =
        resolved(
            job_from(monitor_of_t(NULL, "- {rule: min(a) > 0, filter: a > 1, missing: {regex: x}}\n"
                                        "- {rule: max(a) > 0, filter: a > 1, missing: {regex: x}}\n"
                                        "- {rule: max(a) > 0, missing: {values: x}}\n")))
            ->checks.items;
    assert_ptr_equal(checks[0].filter, checks[1].filter);
    assert_ptr_equal(checks[0].rule->tests.missing.regex, checks[1].rule->tests.missing.regex);
    assert_string_equal(checks[0].rule->tests.missing.key, checks[1].rule->tests.missing.key);
    assert_string_not_equal(checks[0].rule->tests.missing.key, checks[2].rule->tests.missing.key);
}

static void a_disabled_rule_is_resolved_only_on_request(void **state)
{
    run_sql("data.db", "CREATE TABLE t(amount)");
    Job *job = job_from(monitor_of_t(NULL, "- {rule: max(amout) > 0, enabled: false}"));
    const Target *target = resolved(job);
    assert_int_equal(target->checks.count + diagnostics.count, 0);
    assert_contains(
        target_try_rule(test_arena, target, job->rules.items, connection, &diagnostics).error,
        "did you mean \"amount\"");
}

static void a_real_in_a_payload_is_no_string(void **state)
{
    const Job *job = job_from("variables: {name: V, type: String, default: x}\n"
                              "datasets: {tables: 't${V}', dataSource: {path: data.db}}");
    Inputs inputs = {0};
    diagnostics = (Diagnostics){.arena = test_arena};
    write_file("vars.json", "{\"V\": 1.10}");
    assignments_read(test_arena, &inputs.assignments, "vars.json", &diagnostics);
    job_bind(test_arena, job->monitor, &inputs, &diagnostics);
    assert_contains(diagnostics_listed(&diagnostics), "put it in quotes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_table_is_found_plain_qualified_or_quoted),
        TEST(a_column_may_follow_its_table_or_alias),
        TEST(a_reference_defaults_to_the_primary_key_in_its_order),
        TEST(rules_share_what_they_have_in_common),
        TEST(a_disabled_rule_is_resolved_only_on_request),
        TEST(a_real_in_a_payload_is_no_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
