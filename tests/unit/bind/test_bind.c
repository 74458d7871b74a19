#include "tests/support/job.h"

#include <stdlib.h>

#define DATASET "datasets: [{tables: t, dataSource: {path: data.db}}]\n"

static Diagnostics diagnostics;

static Diagnostics *fresh(void)
{
    diagnostics = (Diagnostics){.arena = test_arena};
    return &diagnostics;
}

static void variables_fill_names_paths_thresholds_and_tests(void **state)
{
    const Job *job = job_from(
        "variables: [{name: ENV, type: String, default: dev}, {name: N, type: Number, default: "
        "1}]\n"
        "datasets: [{tables: 't_${ENV}_$[yyyy]', dataSource: {path: '${ENV}.db'}}]\n"
        "rules: [{assertion: 'missing_percent(${ENV}) < ${N}%', missing: {values: '${ENV}'}}]\n",
        .variables = {"N=7", "ENV=x", "ENV=a=b"});
    const BoundRule *rule = job->rules.items;
    assert_string_equal(job->targets.items[0].name, "t_a=b_2025");
    assert_string_equal(job->targets.items[0].database.path, "a=b.db");
    assert_string_equal(rule->assertion, "missing_percent(a=b) < 7%");
    assert_int_equal(rule->assertion_holds.items[0].low.integer, 7);
    assert_int_equal(value_is_missing(&rule->tests, &(Value){VALUE_TEXT, 3, .bytes = "a=b"}),
                     ANSWER_YES);
}

static void a_missing_value_is_said_once_and_marks_only_its_users(void **state)
{
    const Job *job =
        job_from("variables: [{name: N, type: Number}]\n" DATASET
                 "rules: ['min(a) > ${N}', max(a) > 0, {rule: row_count > 1, filter: 'a = ${N}'}]",
                 .diagnostics = fresh());
    assert_int_equal(diagnostics.count, 1);
    assert_contains(diagnostics_listed(&diagnostics), "1:20: error: N has no value");
    assert_non_null(job->rules.items[0].error);
    assert_null(job->rules.items[1].error);
    assert_non_null(job->rules.items[2].error);
}

static const char *payload_complaints(const char *payload)
{
    write_file("vars.json", payload);
    Inputs inputs = {0};
    assignments_read(test_arena, &inputs.assignments, "vars.json", fresh());
    const Job *job = job_from("variables: [{name: N, type: Number, default: 1}]\n" DATASET
                              "rules: ['min(a) > ${N}']");
    job = job_bind(test_arena, job->monitor, &inputs, &diagnostics);
    return diagnostics.count ? diagnostics_listed(&diagnostics) : job->scope.bindings.items[0].text;
}

static void a_payload_is_a_flat_object_of_declared_names(void **state)
{
    assert_string_equal(payload_complaints("\xEF\xBB\xBF{\"N\": 2.5}\r\n"), "2.5");
    assert_string_equal(payload_complaints("{\"N\": \"3\"}"), "3");
    assert_string_equal(payload_complaints("{\"N\": null}"), "1");
    assert_contains(payload_complaints("{\"N\": true}"), "Number");
    assert_contains(payload_complaints("{\"N\": [1]}"), "a list");
    assert_contains(payload_complaints("{\"n\": 1}"), "did you mean \"N\"");
    assert_contains(payload_complaints("{\"N\": 1,\n \"N\": 2}"),
                    "2:4: error: bad JSON: duplicate");
    assert_contains(payload_complaints("{\"N\": \"\\u0000\"}"), "U+0000");
    assert_contains(payload_complaints("[1]"), "object");
}

static const char *database_of(const char *source, const char *instead)
{
    const Job *job =
        job_from(arena_printf(test_arena, "datasets: [{tables: t, dataSource: %s}]", source),
                 .database = instead, .diagnostics = fresh());
    return diagnostics.count ? diagnostics_listed(&diagnostics)
                             : job->targets.items[0].database.path;
}

static void the_database_is_the_option_or_the_path_or_a_named_source(void **state)
{
    write_file("config/dqmon/config.yaml",
               "sources: {shop: shop.db, odps: {Dev: dev.db, Prod: /prod.db}}");
    assert_string_equal(database_of("{name: unknown, path: a.db}", "b.db"), "b.db");
    assert_string_equal(database_of("{name: unknown, path: a.db}", NULL), "a.db");
    assert_contains(database_of("{name: shop}", NULL), "config/dqmon/shop.db");
    assert_string_equal(database_of("{name: odps, envType: prod}", NULL), "/prod.db");
    assert_contains(database_of("{name: odps}", NULL), "one of Dev, Prod");
    assert_contains(database_of("{name: shpo}", NULL), "did you mean \"shop\"");
}

static void each_table_gets_its_enabled_rules_in_file_order(void **state)
{
    const Job *job = job_from(
        "rules: [min(a) > 0, {rule: max(a) > 0, enabled: no}]\ndatasets:\n"
        "- {tables: [t, u], filter: a = 1, rules: [{rule: sum(a) > 0, filter: b = 1 OR b = 2}]}\n"
        "- {tables: v}\n",
        .database = "data.db");
    Buffer order = {0};
    FOR_EACH (target, &job->targets)
        FOR_EACH (check, &target->checks)
            buffer_printf(&order, "%s%zu ", target->name, check->rule->number);
    assert_string_equal(buffer_finish(&order, test_arena), "t1 t3 u1 u3 v1 ");
    assert_string_equal(
        effective_filter(test_arena, job->targets.items, &job->targets.items[0].checks.items[1]),
        "(a = 1) AND (b = 1 OR b = 2)");
}

static void what_is_unlikely_to_be_meant_gets_a_warning(void **state)
{
    static const char *const cases[][2] = {
        {DATASET "rules: [{rule: row_count >= 1, filter: a = 1}]", "onEmpty: evaluate"},
        {DATASET "rules: [{rule: min(a) > 0, filter: a = 1}, {rule: max(a) > 0, filter: a = 1}]",
         "dataset"},
        {DATASET "variables: [{name: IDLE, type: String, default: x}]", "IDLE is not used"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        job_from(cases[i][0], .diagnostics = fresh());
        assert_int_equal(diagnostics.errors, 0);
        assert_contains(diagnostics_listed(&diagnostics), cases[i][1]);
    }
    job_from(DATASET
             "rules: [row_count > 0, {rule: row_count > 0, filter: a = 1, onEmpty: evaluate}]",
             .diagnostics = fresh());
    assert_int_equal(diagnostics.count, 0);
}

static void a_check_tells_a_mismatch_from_an_unusable_database(void **state)
{
    const Job *job =
        job_from("datasets: [{tables: [main.t, ordrs], dataSource: {path: data.db}}]\nrules:\n"
                 "- max(amout) > 0\n- {rule: orphan_count(amount) = 0, references: {table: t}}\n");
    assert_int_equal(job_check(job, NULL, fresh()), FITNESS_DATABASE_UNUSABLE);
    run_sql("data.db", "CREATE TABLE t(amount); CREATE TABLE orders(id)");
    assert_int_equal(job_check(job, NULL, fresh()), FITNESS_MISMATCH);
    const char *found = diagnostics_listed(&diagnostics);
    assert_contains(found, "3:7: error: no column \"amout\" in t; did you mean \"amount\"?");
    assert_contains(found, "no primary key");
    assert_contains(found, "did you mean \"orders\"");
    run_sql("data.db", "DROP TABLE t; CREATE TABLE t(amout, amount PRIMARY KEY); CREATE VIEW ordrs "
                       "AS SELECT * FROM t");
    assert_int_equal(job_check(job, NULL, fresh()), FITNESS_FITS);
}

static void keys_in_an_unknown_collation_are_not_counted(void **state)
{
    run_sql("data.db", "CREATE TABLE t(a); PRAGMA writable_schema = ON;"
                       "UPDATE sqlite_schema SET sql = 'CREATE TABLE t(a COLLATE turkish)'");
    assert_int_equal(job_check(job_from(DATASET "rules: missing_count(a) = 0"), NULL, fresh()),
                     FITNESS_FITS);
    job_check(job_from(DATASET "rules: duplicate_count(a) = 0"), NULL, fresh());
    assert_contains(diagnostics_listed(&diagnostics), "collation of \"a\"");
}

static void a_machine_without_time_zones_is_told_to_install_them(void **state)
{
    static const char monitor[] = "timezone: Europe/Paris\n" DATASET "rules: [row_count > 0]";
    const char *usual = getenv("TZDIR");
    usual = arena_strdup(test_arena, usual ? usual : "");
    setenv("TZDIR", "absent", true);
    job_from(monitor, .diagnostics = fresh());
    usual[0] ? setenv("TZDIR", usual, true) : unsetenv("TZDIR");
    assert_contains(diagnostics_listed(&diagnostics), "install its tzdata package");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(variables_fill_names_paths_thresholds_and_tests),
        TEST(a_missing_value_is_said_once_and_marks_only_its_users),
        TEST(a_payload_is_a_flat_object_of_declared_names),
        TEST(the_database_is_the_option_or_the_path_or_a_named_source),
        TEST(each_table_gets_its_enabled_rules_in_file_order),
        TEST(what_is_unlikely_to_be_meant_gets_a_warning),
        TEST(a_check_tells_a_mismatch_from_an_unusable_database),
        TEST(keys_in_an_unknown_collation_are_not_counted),
        TEST(a_machine_without_time_zones_is_told_to_install_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
