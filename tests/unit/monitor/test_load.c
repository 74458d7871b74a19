#include "tests/support/job.h"

#include "core/metric/format.h"

#define DATASET "datasets: [{tables: t, dataSource: {path: data.db}}]\n"

static const char *complaints(const char *text)
{
    Diagnostics diagnostics = {.arena = test_arena};
    job_from(text, .diagnostics = &diagnostics);
    return diagnostics_listed(&diagnostics);
}

static void a_monitor_loads_however_it_was_saved(void **state)
{
    static const char *const texts[] = {
        DATASET "rules: [max(n) < 7]",
        "\xEF\xBB\xBF"
        "DataSets:\r\n- Indices: [t]\r\n  Filter:\r\n  datasource:\r\n    PATH: data.db\r\nrules: "
        "MAX ( n )<7 \r\n",
        "{\n\t\"datasets\": [{\"tables\": [\"t\"], \"dataSource\": {\"path\": "
        "\"data.db\"}}],\n\t\"rules\": [{\"rule\": \"max(`n`) < 7\"}]}",
        "computeResource: &base {assertion: max(\"n\") < 7}\n" DATASET "rules: [{<<: *base}]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Target *target = job_from(texts[i])->targets.items;
        const BoundRule *rule = target->checks.items[0].rule;
        assert_string_equal(target->name, "t");
        assert_string_equal(target->database.path, "data.db");
        assert_null(target->parsed_filter);
        assert_string_equal(rule->metric->name, "max");
        assert_string_equal(rule->columns.items[0]->text, "n");
        assert_int_equal(rule->assertion_holds.items[0].low.integer, 7);
    }
}

static void each_mistake_in_a_rule_is_named_with_its_place(void **state)
{
    static const char *const cases[][3] = {
        {"{assertion: row_count > 0, filtre: a = 1}", "3:30:", "did you mean \"filter\""},
        {"{assertion: invalid_count(a) = 0, values: [1]}", "3:37:", "valid"},
        {"{assertion: row_count > 0, rule: row_count > 1}", "3:30:", "same key"},
        {"{assertion: avg(a) > 0, valid: {min: 1}}", "3:35:", "no effect"},
        {"{assertion: row_count > 0, severity: Hihg}", "3:40:", "High"},
        {"mising_count(a) = 0", "3:3:", "missing_count"},
        {"mean(a) > 0", "3:3:", "avg"},
        {"missing_count = 0", "3:", "column"},
        {"row_count", "3:3:", "no condition"},
        {"row_count between 9 and 1", "3:21:", "reversed"},
        {"row_count > 5%", "3:15:", "_percent"},
        {"freshness(a) < soon", "3:18:", "soon"},
        {"percentile(a, 95) > 0", "3:17:", "0.95"},
        {"invalid_count(a) = 0", "3:3:", "\"valid\" or \"invalid\""},
        {"orphan_count(a) = 0", "3:3:", "references"},
        {"{assertion: schema > 0, required: a}", "3:22:", "no condition"},
        {"{assertion: valid_count(a) > 0, valid: {regex: 'a('}}", "3:52:", "parenthesis"},
        {"{assertion: valid_count(a) > 0, valid: {format: emial}}", "3:51:", "email"},
        {"{assertion: valid_count(a) > 0, valid: {min: 2, max: 1}}", "3:56:", "below"},
        {"{assertion: valid_count(a) > 0, valid: {minLength: 2, maxLength: 1}}", "3:68:", "below"},
        {"{assertion: valid_count(a) > 0, valid: {length: 1.5}}", "3:51:", "whole"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *found =
            complaints(arena_printf(test_arena, DATASET "rules:\n- %s\n", cases[i][0]));
        assert_contains(found, cases[i][1]);
        assert_contains(found, cases[i][2]);
    }
}

static void all_mistakes_come_at_once(void **state)
{
    const char *found =
        complaints("timezone: Europe/Pariss\nvariables: [{name: A, type: Text}]\n"
                   "datasets: [{tables: t}]\nrules: [rowcount > 0, 'max(a) > ${B}']\n");
    assert_contains(found, "\"Europe/Paris\"");
    assert_contains(found, "String");
    assert_contains(found, "no database");
    assert_contains(found, "\"row_count\"");
    assert_contains(found, "\"B\"");
}

static void an_empty_regex_and_a_list_of_null_are_tests_too(void **state)
{
    const Job *job =
        job_from(DATASET "rules:\n- {assertion: invalid_count(a) = 0, invalid: {regex: ''}}\n"
                         "- {assertion: invalid_count(a) = 0, valid: {values: [null]}}\n");
    const Value one = {VALUE_INTEGER, .integer = 1};
    FOR_EACH (rule, &job->rules)
        assert_int_equal(value_is_invalid(&rule->tests, &one), ANSWER_YES);
}

static void more_rules_than_the_limit_are_refused(void **state)
{
    Buffer text = {0};
    buffer_add(&text, DATASET "rules:\n");
    buffer_repeat(&text, "- row_count > 0\n", MONITOR_MAX_RULES);
    assert_string_equal(complaints(buffer_text(&text)), "");
    buffer_add(&text, "- row_count > 0\n");
    assert_contains(complaints(buffer_finish(&text, test_arena)), "10,000");
}

static void the_manual_has_every_key_metric_and_format(void **state)
{
    const char *manual = read_file(source_path("man/dqmon-monitor.5"));
    for (size_t i = 0; i < field_count; i++)
        assert_contains(manual, fields[i].key);
    for (size_t i = 0; i < metric_count; i++)
        assert_contains(manual, metrics[i].name);
    for (size_t i = 0; i < format_count; i++)
        assert_contains(manual, formats[i].name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_monitor_loads_however_it_was_saved),
        TEST(each_mistake_in_a_rule_is_named_with_its_place),
        TEST(all_mistakes_come_at_once),
        TEST(an_empty_regex_and_a_list_of_null_are_tests_too),
        TEST(more_rules_than_the_limit_are_refused),
        TEST(the_manual_has_every_key_metric_and_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
