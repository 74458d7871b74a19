#include "tests/support/job.h"

#include "core/monitor/places.h"

#include <string.h>

#define DATASET "datasets: [{tables: t, dataSource: {path: data.db}}]\n"

/* "rule 0 filter <text>;" */
static void describe(Buffer *out, const Place *place)
{
    buffer_printf(out, "%s %zu", item_kind_name(place->item->kind), place->item->index);
    if (place->field)
        buffer_printf(out, " %s", field_name(test_arena, place->field));
    if (place->value)
        buffer_printf(out, " <%s>", phrase_part(test_arena, place->value, place->span)->text);
    buffer_add(out, ";");
}

static const char *places_of(const char *text)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const Job *job = job_from(text, .diagnostics = &diagnostics);
    const Place *places = monitor_locate(test_arena, job->monitor, &diagnostics);
    Buffer out = {0};
    for (size_t i = 0; i < diagnostics.count; i++)
        describe(&out, &places[i]);
    return buffer_finish(&out, test_arena);
}

static void a_diagnostic_belongs_to_an_item_and_a_field(void **state)
{
    static const char *const cases[][2] = {
        {"", "monitor 0;"},
        {"a: [", "monitor 0;"},
        {DATASET "rules: [row_count > 0]\nnmae: x", "monitor 0;"},
        {DATASET "timezone: Mars", "monitor 0 timezone <Mars>;"},
        {"datasets:\n- tables: t", "dataset 0;"},
        {DATASET "rules:\n- row_count > 0\n- name: x\n", "rule 1;"},
        {DATASET "rules:\n- row_count > 0\n- mx(a) > 0", "rule 1 assertion <mx>;"},
        {DATASET "rules:\n- row_count >", "rule 0 assertion <>;"},
        {DATASET "rules:\n- rule: max(a) > 0\n  fitler: a", "rule 0;"},
        {DATASET "rules:\n- {rule: max(a) > 0, valid: {min: 1}}", "rule 0 valid.min;"},
        {DATASET "rules:\n- {rule: max(a), warn: [when > 1, \"when\\t> x\"]}", "rule 0 warn <x>;"},
        {DATASET "rules:\n- 'max(\"${Q}\") > 0'", "rule 0 assertion <${Q}>;"},
        {DATASET "rules:\n- &a {rule: mx(a) > 0}\n- *a", "rule 0 assertion <mx>;"},
        {DATASET "extract: {expire: ' '}", "extract 0 expire;"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(places_of(cases[i][0]), cases[i][1]);
}

static void only_the_item_with_the_error_is_marked(void **state)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const Job *job = job_from("datasets:\n- tables: t\n  rules:\n  - rule: max(a) > 0\n"
                              "    filter: a = 1\n    filter: a = 2\n  - min(a) > 0\n  - min(\n",
                              .database = "data.db", .diagnostics = &diagnostics);
    const Target *target = job->targets.items;
    assert_null(target->error);
    assert_non_null(target->checks.items[0].error);
    assert_null(target->checks.items[1].error);
    assert_non_null(target->checks.items[2].error);
}

static void uses_are_the_placeholders_that_are_filled_in(void **state)
{
    const Job *job = job_from("variables: [{name: A, type: Number, default: 1}]\n" DATASET
                              "rules:\n- name: ${A}\n  assertion: mine > ${ A }\n"
                              "  filter: a = '\\${A}' /* ${A} */\n"
                              "  mine: {query: 'SELECT ${A} FROM ${table}'}\n");
    const VariableUses uses = monitor_variable_uses(test_arena, job->monitor);
    Buffer out = {0};
    FOR_EACH (use, &uses)
        describe(&out, &use->place);
    assert_string_equal(buffer_finish(&out, test_arena),
                        "rule 0 assertion <A>;rule 0 <metric>.query <A>;");
}

static void a_stray_key_is_told_where_it_goes(void **state)
{
    static const char *const cases[][2] = {
        {"filter: a = 1", "goes in a dataset or in a rule"},
        {"checks: []", "did you mean \"rules\""},
        {"rules: [{rule: max(a) > 0, timezone: UTC}]", "at the top of the file"},
        {"rules: [{rule: max(a) > 0, regex: x}]", "goes under \"missing\"\n"},
        {"rules: [{rule: max(a) > 0, missing: {filter: x}}]", "directly in the rule"},
        {"rules: [{rule: mine > 0, query: SELECT 1}]", "name of the rule's own metric"},
        {"rules: [{rule: 'max(a) > 0', filter: a IN (1, 2)}]", "whole value in quotes"},
        {"rules: [distinct_count(a, b) = 0]", "whole value in quotes"},
        {"rules:\n- max(a) > 0:\n    name: x", "after \"assertion:\""},
        {"rules: [{rule: max(a) > 0, valid: {values: [null]}}]", "no effect"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics diagnostics = {.arena = test_arena};
        job_from(arena_printf(test_arena, DATASET "%s", cases[i][0]), .diagnostics = &diagnostics);
        assert_contains(diagnostics_listed(&diagnostics), cases[i][1]);
    }
}

static void errors_in_arguments_point_into_them(void **state)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const MonitorArguments arguments = {{(const char *[]){"t"}, 1, 1},
                                        {(const char *[]){"row_count > 0", "max(a) => 1"}, 2, 2},
                                        "a = ${X}"};
    const Monitor *monitor = monitor_from_arguments(test_arena, &arguments, &diagnostics);
    job_bind(test_arena, monitor, &(Inputs){.database = "data.db"}, &diagnostics);
    assert_string_equal(diagnostics.items[0].phrase->source->name, "--rule");
    assert_string_equal(diagnostics.items[1].phrase->source->name, "--filter");
    const Place *places = monitor_locate(test_arena, monitor, &diagnostics);
    Buffer out = {0};
    describe(&out, &places[0]);
    describe(&out, &places[1]);
    assert_string_equal(buffer_finish(&out, test_arena),
                        "rule 1 assertion <=>>;dataset 0 filter <${X}>;");
}

/* As in the editor, where the file is in every state on its way to being right. */
static void a_damaged_monitor_still_gives_a_job(void **state)
{
    static const char whole[] =
        "variables: [{name: N, type: Number, default: 1}]\n" DATASET
        "extract: {source: {path: s.db, attach: {x: x.db}}, query: SELECT 1, key: [a]}\nrules:\n"
        "- &r {rule: 'valid_count(a) > ${N}', valid: {values: [1], regex: a}, filter: a = 1}\n"
        "- {<<: *r, warn: [when > 1]}\n- {rule: m = 1, m: {query: SELECT 1}}\n"
        "- rule: schema\n  types: {a: TEXT}\n- change 1 day ago for percentile(a, 0.5) > 0\n";
    run_sql("data.db", "CREATE TABLE t(a)");
    for (size_t at = 0; at < strlen(whole); at++) {
        for (size_t cut = 1; cut <= 9; cut += 4) {
            Diagnostics diagnostics = {.arena = test_arena};
            const Job *job = job_from(arena_printf(test_arena, "%.*s%s", (int)at, whole,
                                                   whole + MIN(at + cut, strlen(whole))),
                                      .diagnostics = &diagnostics);
            job_check(job, NULL, &diagnostics);
            const Place *places = monitor_locate(test_arena, job->monitor, &diagnostics);
            for (size_t i = 0; i < diagnostics.count; i++)
                assert_in_range(places[i].span.end, places[i].span.start,
                                places[i].value ? places[i].value->length : 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_diagnostic_belongs_to_an_item_and_a_field),
        TEST(only_the_item_with_the_error_is_marked),
        TEST(uses_are_the_placeholders_that_are_filled_in),
        TEST(a_stray_key_is_told_where_it_goes),
        TEST(errors_in_arguments_point_into_them),
        TEST(a_damaged_monitor_still_gives_a_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
