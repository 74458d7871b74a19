/* Refreshing on a terminal: the command's question, and the editor's Refresh section. */
#include "tests/support/refreshing.h"
#include "tests/support/screen.h"

#define QUERY "query: SELECT * FROM s WHERE id > 2, key: id"
#define LAST_TWO QUERY ", preClean: id > 2"
#define IDS "SELECT group_concat(id) FROM (SELECT id FROM t ORDER BY id)"

static void start(const char *arguments, const char *extract)
{
    run_sql("data.db", "CREATE TABLE t(id, v); INSERT INTO t VALUES (1,1),(2,2),(3,3),(4,'gone')");
    run_sql("source.db", "CREATE TABLE s(id, v); INSERT INTO s VALUES (1,1),(3,30),(5,'new')");
    write_file("m.yaml", refresh_monitor(extract, "row_count > 0"));
    screen_start(arguments);
}

static void open_section(const char *arguments, const char *extract)
{
    start(arguments, extract);
    screen_wait("Dataset t");
    screen_press("End");
    screen_wait("saving deletes nothing");
}

static void the_command_takes_no_for_an_answer(void **state)
{
    start("refresh m.yaml", LAST_TWO);
    screen_wait("Refresh t? [y/N]");
    screen_type("\r");
    assert_int_equal(screen_wait_exit(), 3);
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
}

static void ctrl_c_at_the_question_changes_nothing(void **state)
{
    start("refresh m.yaml", LAST_TWO);
    screen_wait("[y/N]");
    screen_wait_idle();
    screen_press("Ctrl-C");
    screen_wait("t is as before");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
}

static void the_command_holds_no_lock_and_asks_again_about_more(void **state)
{
    start("refresh m.yaml", LAST_TWO);
    screen_wait("[y/N]");
    run_sql("data.db", "BEGIN EXCLUSIVE; INSERT INTO t VALUES (6,6); COMMIT");
    screen_type("y\r");
    screen_wait("rows after 4 from 5 before");
    screen_wait_cursor_after("[y/N] ");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4,6");
    screen_type("y\r");
    assert_int_equal(screen_wait_exit(), 0);
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,5");
}

static void the_rule_is_copied_previewed_and_saved_without_deleting(void **state)
{
    open_section("m.yaml", QUERY);
    screen_wait("The query reads 2 rows");
    screen_wait("5 new");
    screen_press("Ctrl-G");
    screen_wait("Would delete 2 of 4 rows; 1 would not come back");
    screen_wait("lost 4 gone");
    screen_type(" AND idd");
    screen_wait("no column \"idd\"");
    screen_wait("once the condition is valid");
    screen_type("\177 < 4");
    screen_wait("Would delete 1 of 4 rows; all come back");
    screen_press("Ctrl-S");
    screen_wait_file("m.yaml", "id > 2 AND id < 4");
    screen_press("]");
    screen_wait("Rows to read from source.db");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
}

static void the_key_is_checked_against_the_query(void **state)
{
    open_section("m.yaml", "query: SELECT * FROM s, key: idd");
    screen_wait("no column of the query");
    screen_press("R");
    screen_wait("has to be mended first");
}

static void an_endless_query_shows_rows_and_blocks_no_typing(void **state)
{
    open_section("m.yaml", "query: 'WITH n(id) AS (SELECT 770 UNION ALL SELECT id + 1 FROM n) "
                           "SELECT id FROM n WHERE id < 1200'");
    screen_wait("771");
    screen_type("fid = 1");
    screen_wait("1 of 4 rows match");
}

static void refresh_now_shows_the_figures_and_asks(void **state)
{
    open_section("m.yaml", LAST_TWO);
    screen_press("R");
    screen_wait("Nothing has changed yet");
    screen_wait("lost 1 deleted by preClean");
    screen_press("Esc");
    screen_wait("saving deletes nothing");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
    screen_press("R");
    screen_wait("Nothing has changed yet");
    run_sql("data.db", "BEGIN EXCLUSIVE; INSERT INTO t VALUES (6,6); COMMIT");
    screen_press("y");
    screen_wait("more than you agreed to");
    screen_press("r");
    screen_wait("Nothing has changed yet");
    screen_press("y");
    screen_wait("t now has all these changes");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,5");
    screen_press("q");
    screen_wait("all come back");
}

static void a_loss_has_to_be_forced_and_then_confirmed(void **state)
{
    open_section("m.yaml", "expire: id > 1");
    screen_wait("over half its rows");
    screen_press("R");
    screen_wait("Refused");
    screen_press("y F");
    screen_wait("Nothing has changed yet");
    assert_string_equal(run_sql("data.db", IDS), "1,2,3,4");
    screen_press("y");
    screen_wait("Refreshed");
    assert_string_equal(run_sql("data.db", IDS), "1");
}

static void there_is_none_under_a_trial_trigger_time(void **state)
{
    open_section("m.yaml --trigger-time 2025-06-15", LAST_TWO);
    screen_press("R");
    screen_wait("No refresh under a trial trigger time");
    assert_lacks(screen_text(), "deletes nothing");
}

static void the_rows_to_delete_show_the_conditions_column(void **state)
{
    run_sql("data.db", "CREATE TABLE t AS SELECT column1 AS id, hex(zeroblob(20)) AS a,"
                       " hex(zeroblob(20)) AS b, hex(zeroblob(20)) AS c, column1 * 11 AS age"
                       " FROM (VALUES (1), (2), (3))");
    write_file("m.yaml", refresh_monitor("expire: age > 30", "row_count > 0"));
    screen_start("m.yaml");
    screen_wait("Dataset t");
    screen_press("End R");
    screen_wait("Nothing has changed yet");
    screen_wait("expired 3 33 000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_command_takes_no_for_an_answer),
        TEST(ctrl_c_at_the_question_changes_nothing),
        TEST(the_command_holds_no_lock_and_asks_again_about_more),
        TEST(the_rule_is_copied_previewed_and_saved_without_deleting),
        TEST(the_key_is_checked_against_the_query),
        TEST(an_endless_query_shows_rows_and_blocks_no_typing),
        TEST(refresh_now_shows_the_figures_and_asks),
        TEST(a_loss_has_to_be_forced_and_then_confirmed),
        TEST(there_is_none_under_a_trial_trigger_time),
        TEST(the_rows_to_delete_show_the_conditions_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
