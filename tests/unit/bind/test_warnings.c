#include "tests/support/job.h"

/* The monitor after the remedy of its one warning, which must leave none. */
static const char *remedied(const char *text)
{
    Diagnostics before = {.arena = test_arena}, after = before;
    const Job *job = job_from(text, .database = "data.db", .diagnostics = &before);
    assert_int_equal(before.count, 1);
    const Amendments *remedy = job_remedy(job, before.items);
    if (!remedy)
        return "no remedy";
    const Edited edited = edit_amend(test_arena, job->monitor, remedy);
    assert_null(edited.refusal);
    job_from(edited.text, .database = "data.db", .diagnostics = &after);
    assert_string_equal(diagnostics_listed(&after), "");
    return edited.text;
}

static void a_row_count_that_cannot_fail_is_made_to(void **state)
{
    assert_string_equal(remedied("datasets: {tables: [t, u], filter: a = 1}\nrules:\n"
                                 "  - row_count > 0\n"),
                        "datasets: {tables: [t, u], filter: a = 1}\nrules:\n"
                        "  - assertion: row_count > 0\n    onEmpty: evaluate\n");
    assert_contains(
        remedied("datasets: {tables: t}\nrules: {rule: row_count, fail: when = 0, filter: a = 1}"),
        "onEmpty: evaluate");
}

static void a_filter_on_every_rule_moves_to_the_dataset(void **state)
{
    assert_string_equal(remedied("datasets: [{tables: t}, {tables: u}]\nrules:\n"
                                 "- {rule: min(a) > 0, filter: a = 1}\n- table_size > 0\n"
                                 "- {rule: max(a) > 0, filter: a = 1}\n"),
                        "datasets: [{tables: t, filter: a = 1}, {tables: u, filter: a = 1}]\n"
                        "rules:\n- {rule: min(a) > 0}\n- table_size > 0\n- {rule: max(a) > 0}\n");
    assert_string_equal(
        remedied(
            "datasets:\n- {tables: t, rules: min(a) > 0}\n- tables: u\n  filter: b = 1\n  rules:\n"
            "  - {rule: min(a) > 0, filter: a = 1}\n  - {rule: max(a) > 0, filter: a = 1}\n"),
        "no remedy");
}

static void an_unused_variable_is_deleted(void **state)
{
    assert_string_equal(remedied("variables:\n- {name: A, type: Number, default: 1}\n"
                                 "- {name: B, type: Number, default: 1}\n"
                                 "datasets: {tables: t, filter: 'a = ${B} -- ${A}'}\n"),
                        "variables:\n- {name: B, type: Number, default: 1}\n"
                        "datasets: {tables: t, filter: 'a = ${B} -- ${A}'}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_row_count_that_cannot_fail_is_made_to),
        TEST(a_filter_on_every_rule_moves_to_the_dataset),
        TEST(an_unused_variable_is_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
