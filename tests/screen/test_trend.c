#include "tests/support/program.h"
#include "tests/support/screen.h"

#include <sqlite3.h>

/* January's sales rise by 10 a day, but for a slump on the 28th. */
static void make_monitor(void)
{
    run_sql("shop.db", "CREATE TABLE sales AS WITH RECURSIVE days(i) AS (SELECT 1 UNION ALL"
                       " SELECT i + 1 FROM days WHERE i < 31) SELECT 20250100 + i AS dt,"
                       " iif(i = 28, 50, 500 + 10 * i + i * i %% 7) AS n FROM days");
    write_file("m.yaml", "datasets:\n"
                         "  - {tables: sales, filter: \"dt = '$[yyyymmdd]'\","
                         " dataSource: {path: shop.db}}\n"
                         "rules:\n"
                         "  - {name: Enough, assertion: sum(n) > 100, warn: when < 400}\n"
                         "  - {name: Usual, assertion: anomaly detection for sum(n)}\n");
}

static void start_with_history(const char *environment)
{
    make_monitor();
    assert_exits(DQMON("backfill", "m.yaml", "--from", "2025-01-01", "--to", "2025-01-30"), 0);
    screen_start_with(
        (ScreenOptions){"m.yaml --trigger-time 2025-01-31", .environment = environment});
    screen_wait("Enough");
}

static void results_have_trends_and_lead_to_the_chart(void **state)
{
    start_with_history(NULL);
    screen_press("Ctrl-R");
    screen_wait("Trend");
    screen_wait("▇▁▇▇▇");
    screen_press("H");
    screen_wait("Recorded results");
    screen_wait("fail 100");
    screen_wait("warn 400");
    screen_press("Left Left");
    screen_wait("▸✗ 2025-01-28 00:00 UTC 50 > 100");
    screen_press("Esc");
    screen_wait("Trend");
    assert_string_equal(run_sql("state/dqmon/history.db", "SELECT count(*) FROM result"), "30");
}

static void the_band_is_charted_in_ascii_at_any_size(void **state)
{
    start_with_history("LANG=C");
    screen_press("Ctrl-R");
    screen_wait("^_^^^");
    screen_press("Down e H");
    screen_wait("anomaly detection for sum(n)");
    screen_wait("x 2025-01-28 00:00 UTC 50 between 7");
    for (const char *c = screen_text(); *c; c++)
        assert_in_range((unsigned char)*c, 0, 127);
    screen_resize(3, 2);
    screen_press("End");
    screen_wait_idle();
    screen_resize(120, 40);
    screen_wait(">- 2025-01-01 00:00 UTC 511");
}

static void without_history_it_says_how_to_get_one(void **state)
{
    make_monitor();
    screen_start("m.yaml --trigger-time 2025-01-31");
    screen_wait("Enough");
    screen_press("Ctrl-R");
    screen_wait("Threshold");
    assert_lacks(screen_text(), "Trend");
    screen_press("H");
    screen_wait("dqmon backfill");
    assert_false(file_exists("state/dqmon/history.db"));
}

static void keys_work_while_the_history_is_locked(void **state)
{
    start_with_history(NULL);
    screen_press("Ctrl-R");
    screen_wait("Trend");
    sqlite3 *recorder;
    assert_int_equal(sqlite3_open("state/dqmon/history.db", &recorder), SQLITE_OK);
    assert_int_equal(sqlite3_exec(recorder, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    screen_press("H");
    screen_wait("Reading the history");
    screen_press("Left Esc");
    screen_wait("Trend");
    screen_press("H");
    screen_wait("Reading the history");
    sqlite3_close(recorder);
    screen_wait("Recorded results");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(results_have_trends_and_lead_to_the_chart),
        TEST(the_band_is_charted_in_ascii_at_any_size),
        TEST(without_history_it_says_how_to_get_one),
        TEST(keys_work_while_the_history_is_locked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
