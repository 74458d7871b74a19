/* Running a monitor from the editor. */
#include "tests/support/shop.h"

static void results_give_verdicts_and_the_rows_behind_them(void **state)
{
    shop_open(SHOP_DATASET "rules:\n  - max(id) = 6\n  - missing_count(email) = 0\n");
    screen_press("Ctrl-R");
    screen_wait("1 failed ✓ 1 passed score 50%");
    screen_wait("▸✗ fail missing_count(email) = 0 1 = 0");
    screen_press("Enter");
    screen_wait("1 failed row");
    screen_wait("paid NULL 30.5");
    screen_press("q e");
    screen_wait("fail: the value is 1");
    screen_press("F");
    screen_wait("1 failed row");
    assert_false(file_exists("state/dqmon/history.db"));
}

static void a_run_takes_in_what_is_being_typed(void **state)
{
    shop_open(SHOP_DATASET "rules: [row_count = 3]\n");
    screen_type("fstatus = 'paid'\022");
    screen_wait("1 passed");
    screen_wait("On 3 rows of orders where status = 'paid'");
    assert_lacks(read_file("m.yaml"), "paid");
    assert_contains(shop_save(), "paid");
}

static void a_long_run_shows_progress_and_can_be_cancelled(void **state)
{
    shop_open(SHOP_DATASET
              "rules:\n  - assertion: endless > 0\n    endless:\n      query: WITH "
              "RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n\n");
    screen_wait("6 of 6 rows");
    screen_press("Ctrl-R");
    screen_wait("Running");
    screen_press("Ctrl-C");
    screen_wait("The run was cancelled");
    screen_type("fid > 4");
    screen_wait("2 of 6 rows");
}

static void an_invalid_monitor_is_not_run(void **state)
{
    shop_open(SHOP_DATASET "rules: [row_count > 0, row_count between 9 and 1]\n");
    screen_press("Ctrl-R");
    screen_wait("Not run");
    screen_wait("Rule 2");
    screen_press("d d Ctrl-R");
    screen_wait("There is no rule to run");
}

static void an_unknown_column_is_an_error_of_its_own_rule(void **state)
{
    shop_open(SHOP_DATASET "rules: [row_count > 0, sum(price) > 0]\n");
    screen_press("Ctrl-R");
    screen_wait("1 in error ✓ 1 passed");
    screen_wait("no column \"price\"");
}

static void one_key_goes_round_the_failures(void **state)
{
    shop_open(SHOP_DATASET "rules: [max(id) = 1, min(id) = 1, sum(id) = 1]\n");
    screen_press("Ctrl-R");
    screen_wait("n next problem");
    screen_press("n");
    screen_wait("▸✗ fail sum(id)");
    screen_press("n");
    screen_wait("▸✗ fail max(id)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(results_give_verdicts_and_the_rows_behind_them),
        TEST(a_run_takes_in_what_is_being_typed),
        TEST(a_long_run_shows_progress_and_can_be_cancelled),
        TEST(an_invalid_monitor_is_not_run),
        TEST(an_unknown_column_is_an_error_of_its_own_rule),
        TEST(one_key_goes_round_the_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
