/* What the commands do differently on a terminal. */
#include "tests/support/job.h"
#include "tests/support/screen.h"

#include <signal.h>

static void set_up(const char *rules)
{
    run_sql("data.db", "CREATE TABLE t(id, a_first_long_column_name, a_second_long_column_name,"
                       "  a_third_long_column_name, email); INSERT INTO t(id) VALUES (1)");
    write_file("m.yaml", monitor_of_t(NULL, rules));
}

static void a_report_has_colour(void **state)
{
    set_up("- row_count > 0\n");
    screen_start("run m.yaml");
    assert_int_equal(screen_wait_exit(), 0);
    assert_int_equal(screen_find("pass").foreground, 2);
}

static void no_color_is_honoured(void **state)
{
    set_up("- row_count > 0\n");
    screen_start_with((ScreenOptions){"run m.yaml", .environment = "NO_COLOR=1"});
    assert_int_equal(screen_wait_exit(), 0);
    assert_int_equal(screen_find("pass").foreground, SCREEN_DEFAULT_COLOUR);
}

static void wide_rows_keep_the_rule_s_column(void **state)
{
    set_up("- missing_count(email) = 0\n");
    screen_start("rows m.yaml --rule 1");
    screen_wait("a_second_long_column_name email");
    screen_wait("no room for 1 column: a_third_long_column_name");
}

static void ctrl_c_stops_a_run_and_clears_its_progress(void **state)
{
    set_up("- assertion: n > 0\n"
           "  n: {query: 'WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) "
           "SELECT count(*) FROM c'}\n");
    screen_start("run m.yaml");
    screen_wait("░");
    screen_press("Ctrl-C");
    assert_int_equal(screen_wait_exit(), 128 + SIGINT);
    assert_contains(screen_text(), "interrupted");
    assert_lacks(screen_text(), "░");
}

static void the_demo_opens_the_editor(void **state)
{
    screen_start("demo");
    screen_wait("orders.yaml");
    screen_press("Ctrl-Q");
    assert_int_equal(screen_wait_exit(), 0);
    assert_contains(screen_text(), "The sample shop is in dqmon-demo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_report_has_colour),
        TEST(no_color_is_honoured),
        TEST(wide_rows_keep_the_rule_s_column),
        TEST(ctrl_c_stops_a_run_and_clears_its_progress),
        TEST(the_demo_opens_the_editor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
