#include "tests/support/job.h"
#include "tests/support/program.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define AT "--trigger-time", "2025-06-15T08:00:00Z"
#define JSON "--format", "json"

static const char ENDLESS_RULE[] =
    "- assertion: n > 0\n"
    "  n: {query: 'WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) "
    "SELECT count(*) FROM c'}\n";

static void set_up(const char *filter, const char *rules)
{
    run_sql("data.db",
            "CREATE TABLE IF NOT EXISTS t(id, region, email); DELETE FROM t;"
            "INSERT INTO t VALUES (1, 'EU', 'a@b.c'), (2, 'EU', NULL), (3, 'US', 'd@e.f')");
    write_file("m.yaml", monitor_of_t(filter, rules));
}

static void the_exit_status_is_the_first_that_applies(void **state)
{
    static const struct {
        const char *filter, *rules, *status;
        int exit, strict_exit;
    } cases[] = {
        {NULL, "- row_count = 3\n", "pass", 0, 0},
        {NULL, "- {assertion: row_count, warn: when > 1}\n", "warn", 0, 1},
        {NULL, "- row_count = 3\n- row_count = 4\n", "fail", 1, 1},
        {NULL, "- row_count = 4\n- min(nothing) = 1\n", "error", 3, 3},
        {NULL, "- min(nothing) = 1\n- rowcount = 4\n", "error", 2, 2},
        {NULL, "- {assertion: row_count = 3, enabled: false}\n", "error", 2, 2},
        {"id > 9", "- missing_count(id) = 0\n", "skip", 4, 4},
        {"id > 9", "- missing_count(id) = 0\n- {assertion: row_count > 0, onEmpty: evaluate}\n",
         "fail", 1, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_up(cases[i].filter, cases[i].rules);
        const Ran ran = DQMON("run", "m.yaml", JSON, "--no-history");
        assert_exits(ran, cases[i].exit);
        assert_string_equal(json_at(ran.out, "status"), cases[i].status);
        assert_string_equal(ran.err, "");
        assert_exits(DQMON("run", "m.yaml", "--strict", "--no-history"), cases[i].strict_exit);
    }
}

static const char EVERY_VERDICT[] =
    "name: Orders\n"
    "variables: [{name: REGION, type: String, default: EU}, {name: MOST, type: Number}]\n"
    "datasets: [{tables: [t], filter: \"region = '${REGION}'\", dataSource: {path: data.db}}]\n"
    "rules:\n"
    "- row_count > 1\n"
    "- name: Orders have an email\n"
    "  assertion: missing_percent(email) < ${MOST}%\n"
    "  collectFailedRows: true\n"
    "- {assertion: max(id), warn: when > 1}\n"
    "- {assertion: min(id) > 0, filter: id > 7}\n";

static void the_table_reads_at_a_glance(void **state)
{
    set_up(NULL, "");
    write_file("m.yaml", EVERY_VERDICT);
    const Ran ran = DQMON("run", "m.yaml", "--var", "MOST=5", AT);
    assert_exits(ran, 1);
    assert_contains(ran.out, "Orders   m.yaml\n"
                             "trigger 2025-06-15 08:00 UTC   REGION=EU   MOST=5\n"
                             "\n"
                             "t  2 rows where region = 'EU'\n"
                             " ✓ pass  1  row_count               2  > 1\n"
                             " ✗ fail  2  Orders have an email  50%  expected < 5%\n"
                             "            missing_percent(email)\n"
                             "            id  region  email\n"
                             "             2  EU      NULL\n"
                             " ! warn  3  max(id)                 2  warn when > 1\n"
                             " – skip  4  min(id)                    > 0\n"
                             "            where id > 7\n"
                             "            no row");
    assert_contains(ran.out, "\n\n✗ fail  1 failed, 1 warned, 1 passed, 1 skipped   score 33.3%\n"
                             "See the rows: dqmon rows m.yaml --var MOST=5 "
                             "--trigger-time 2025-06-15T08:00:00Z --rule 2\n");
}

static void json_has_every_figure(void **state)
{
    set_up(NULL, "");
    write_file("m.yaml", EVERY_VERDICT);
    const Ran ran = DQMON_WITH_INPUT("{\"MOST\": 2.5}", "run", "m.yaml", "--vars", "-", AT, JSON);
    assert_string_equal(json_at(ran.out, "triggerTime"), "2025-06-15T08:00:00Z");
    assert_string_equal(json_at(ran.out, "variables"), "{\"REGION\":\"EU\",\"MOST\":2.5}");
    assert_string_equal(json_at(ran.out, "results.*.status"), "pass fail warn skip");
    assert_string_equal(json_at(ran.out, "results.*.rows"), "2 2 2 0");
    assert_string_equal(json_at(ran.out, "results.3.value"), "null");
    assert_string_equal(json_at(ran.out, "results.3.filter"), "(region = 'EU') AND (id > 7)");
    assert_string_equal(json_at(ran.out, "results.1.failedRows.*.id"), "2");
    assert_contains(ran.out, "\"score\":33.33333333333333");
    assert_string_equal(strchr(ran.out, '\n'), "\n");
}

static void an_invalid_monitor_still_gives_json(void **state)
{
    write_file("m.yaml", "datasets: [{tables: [t], dataSource: {path: x}}]\nrulez: []\n");
    Ran ran = DQMON("run", "m.yaml", JSON);
    assert_exits(ran, 2);
    assert_string_equal(json_at(ran.out, "diagnostics.*.line"), "2");
    assert_string_equal(json_at(ran.out, "results"), "[]");
    assert_string_equal(json_at(ran.out, "score"), "null");

    ran = DQMON("run", "nowhere.yaml", JSON);
    assert_exits(ran, 2);
    assert_string_equal(json_at(ran.out, "diagnostics.*.level"), "error");

    set_up(NULL, "- row_count > 0\n");
    ran = DQMON("run", "m.yaml", "--var", "no equals sign", JSON);
    assert_exits(ran, 2);
    assert_string_equal(json_at(ran.out, "diagnostics.*.file"), "--var");
}

static void monitors_come_from_standard_input_or_options(void **state)
{
    set_up(NULL, "- row_count = 3\n");
    Ran ran = DQMON_WITH_INPUT(read_file("m.yaml"), "run", "-", JSON, "--no-history");
    assert_string_equal(json_at(ran.out, "results.*.value"), "3");

    ran = DQMON("--db", "data.db", "run", "--table", "t", "--filter", "region = 'EU'", "--rule",
                "row_count = 2", "--rule=missing_count(email) = 0");
    assert_exits(ran, 1);
    const char *hint = strstr(ran.out, "dqmon rows");
    assert_non_null(hint);
    assert_contains(run_script(hint).out, "1 row of t breaks");
    assert_false(file_exists("state"));
}

static void rule_picks_from_a_file_and_records_nothing(void **state)
{
    set_up(NULL, "- row_count = 0\n- {name: Some, assertion: row_count > 0}\n"
                 "- {assertion: row_count = 0, enabled: false}\n");
    const Ran ran = DQMON("run", "m.yaml", "--rule", "some", JSON);
    assert_exits(ran, 0);
    assert_string_equal(json_at(ran.out, "results.*.rule"), "2");
    assert_contains(DQMON("run", "m.yaml", "--rule", "3").err, "rule 3 is disabled");
    assert_contains(DQMON("run", "m.yaml", "--rule", "Soem").err, "did you mean \"Some\"?");
    assert_contains(DQMON("run", "m.yaml", "--table", "u").err, "no table \"u\"");
    assert_false(file_exists("state"));
    assert_exits(DQMON("run", "m.yaml"), 1);
    assert_true(file_exists("state/dqmon/history.db"));
}

static void set_up_directory(void)
{
    set_up(NULL, "");
    write_file("all/b.yml", "datasets: [{tables: [t]}]\nname: \"<b> & \\e\"\n"
                            "rules: [row_count = 0, {assertion: row_count, warn: when > 0}]\n");
    write_file("all/a.yaml", "datasets: [{tables: [t]}]\nrules: [row_count = 3]\n");
    write_file("all/c.json", "{\"datasets\": [{\"tables\": [\"t\"]}], \"rules\": [\"x <\"]}");
    write_file("all/values.json", "{}");
    write_file("all/.hidden.yaml", "");
    write_file("all/old.yaml/d.yaml", "");
}

static void a_directory_runs_every_monitor_in_it(void **state)
{
    set_up_directory();
    const Ran ran = DQMON("run", "all/", "--db", "data.db", JSON);
    assert_exits(ran, 2);
    char *lines = arena_strdup(test_arena, ran.out);
    assert_string_equal(json_at(strsep(&lines, "\n"), "file"), "all/a.yaml");
    assert_string_equal(json_at(strsep(&lines, "\n"), "status"), "fail");
    assert_string_equal(json_at(strsep(&lines, "\n"), "status"), "error");
    assert_string_equal(lines, "");
    assert_contains(DQMON("run", "all", "--db", "data.db").out,
                    "3 monitors: 1 in error, 1 failed, 1 passed\n");
}

static void junit_is_one_document(void **state)
{
    set_up_directory();
    const Ran ran = DQMON("run", "all", "--db", "data.db", "--format", "junit");
    assert_exits(ran, 2);
    assert_true(text_starts_with(ran.out, "<?xml"));
    assert_lacks(ran.out + 1, "<?xml");
    assert_contains(ran.out, "name=\"dqmon\" tests=\"4\" failures=\"1\" errors=\"1\"");
    assert_contains(ran.out, "<testsuite name=\"&lt;b&gt; &amp; �\"");
    assert_contains(ran.out, "<failure message=\"row_count is 3");
    assert_lacks(ran.out, "<b>");
    assert_contains(DQMON("run", "all", "--db", "data.db", "--format", "junit", "--strict").out,
                    "tests=\"4\" failures=\"2\"");
}

static void a_cause_that_stops_every_rule_is_said_once(void **state)
{
    set_up(NULL, "- row_count > 0\n- row_count > 1\n");
    const Ran ran = DQMON("run", "m.yaml", "--db", "nowhere.db");
    assert_exits(ran, 3);
    assert_contains(ran.out, "nowhere.db");
    assert_lacks(strstr(ran.out, "error"), "nowhere.db");
    assert_false(file_exists("nowhere.db"));

    set_up("id = 9", "- {assertion: schema, required: id}\n- min(id) > 0\n- max(id) > 0\n");
    const Ran unchecked = DQMON("run", "m.yaml");
    assert_contains(unchecked.out, "no row matches");
    assert_lacks(strstr(unchecked.out, "schema"), "no row matches");
}

static void a_filter_that_rules_share_is_diagnosed_once(void **state)
{
    set_up(NULL, "- {rule: min(id) > 0, filter: region > 5}\n"
                 "- {rule: max(id) > 0, filter: region > 5}\n- sum(id) > 0\n");
    const Ran reports[] = {DQMON("run", "m.yaml"), DQMON("preview", "m.yaml")};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        assert_contains(reports[i].err, "error:");
        assert_lacks(strstr(reports[i].err, "error:") + 1, "error:");
    }
}

static void colour_and_marks_suit_the_output(void **state)
{
    set_up(NULL, "- row_count > 0\n");
    assert_lacks(DQMON("run", "m.yaml").out, "\033");
    assert_contains(DQMON("run", "m.yaml", "--color", "always").out, "\033[32m✓ pass");
    assert_contains(run_script("LC_ALL=C dqmon run m.yaml").out, "+ pass");
}

static void a_lost_report_is_never_a_success(void **state)
{
    set_up(NULL, "- row_count > 0\n");
    const Ran ran = program_run((Call){ARGUMENTS("run", "m.yaml"), .output = "/dev/full"});
    assert_exits(ran, 3);
    assert_contains(ran.err, "No space left");
    assert_exits(run_script("dqmon run m.yaml >&-"), 3);
}

static void a_timeout_is_an_error(void **state)
{
    set_up(NULL, ENDLESS_RULE);
    const Ran ran = DQMON("run", "m.yaml", "--timeout", "50ms", JSON);
    assert_exits(ran, 3);
    assert_contains(json_at(ran.out, "results.0.notes.0"), "timed out");
}

static void a_signal_stops_the_run_after_its_report(void **state)
{
    set_up(NULL, ENDLESS_RULE);
    const int watcher = inotify_init1(IN_CLOEXEC);
    inotify_add_watch(watcher, "data.db", IN_OPEN);
    const Running running =
        program_start((Call){.arguments = ARGUMENTS("run", "m.yaml", "m.yaml", JSON)});
    struct inotify_event opened;
    assert_int_equal(read(watcher, &opened, sizeof opened), sizeof opened);
    close(watcher);
    kill(running.process, SIGTERM);
    const Ran ran = program_wait(running);
    assert_exits(ran, 128 + SIGTERM);
    assert_contains(json_at(ran.out, "results.0.notes.0"), "interrupted");
}

int main(void)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    const struct CMUnitTest tests[] = {
        TEST(the_exit_status_is_the_first_that_applies),
        TEST(the_table_reads_at_a_glance),
        TEST(json_has_every_figure),
        TEST(an_invalid_monitor_still_gives_json),
        TEST(monitors_come_from_standard_input_or_options),
        TEST(rule_picks_from_a_file_and_records_nothing),
        TEST(a_directory_runs_every_monitor_in_it),
        TEST(junit_is_one_document),
        TEST(a_cause_that_stops_every_rule_is_said_once),
        TEST(a_filter_that_rules_share_is_diagnosed_once),
        TEST(colour_and_marks_suit_the_output),
        TEST(a_lost_report_is_never_a_success),
        TEST(a_timeout_is_an_error),
        TEST(a_signal_stops_the_run_after_its_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
