/* The live count, rows and verdicts. */
#include "tests/support/shop.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>

/* A filter that takes for ever. */
#define ENDLESS                                                                                    \
    "query: id IN (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) " \
    "FROM n)"

static void the_count_follows_each_key(void **state)
{
    shop_open(SHOP_DATASET);
    screen_wait("6 of 6 rows");
    screen_press("f");
    screen_type("amount > 3");
    screen_wait("amount > 3");
    screen_type("0");
    screen_wait("4 of 6 rows");
    screen_wait_gone("ada@a.example");
    screen_press("Ctrl-U");
    screen_wait("6 of 6 rows");
    screen_wait("ada@a.example");
}

static void a_count_that_is_out_of_date_is_not_shown_as_one(void **state)
{
    shop_open(SHOP_DATASET "    filter: amount > 30\n");
    screen_wait("4 of 6 rows");
    screen_type("f AND");
    screen_wait("Waiting for a valid filter. The last one matched 4");
    assert_lacks(screen_text(), "of 6 rows");
    assert_contains(screen_text(), "bo@d.example");

    screen_press("Ctrl-U");
    screen_paste(ENDLESS);
    screen_wait("Counting");
    assert_lacks(screen_text(), "of 6 rows");
}

static void typing_never_waits_for_a_count_and_cancels_it(void **state)
{
    shop_open(SHOP_DATASET "    filter: '" ENDLESS "'\n");
    screen_wait("Counting");
    screen_press("f Ctrl-U");
    screen_type("id < 3");
    screen_wait("2 of 6 rows");
}

static void a_count_can_be_cancelled(void **state)
{
    shop_open(SHOP_DATASET "    filter: '" ENDLESS "'\n");
    screen_wait("Counting");
    screen_press("Ctrl-C");
    screen_wait("The count was cancelled");
    screen_wait_idle();
    screen_press("r");
    screen_wait("Counting");
    screen_press("q");
    assert_int_equal(screen_wait_exit(), 0);
}

static void the_term_that_leaves_nothing_is_named(void **state)
{
    shop_open(SHOP_DATASET "    filter: status = 'paid' AND amount > 99 AND id > 0\n"
                           "rules: [sum(amount) > 0]\n");
    screen_wait("0 of 6 rows");
    screen_wait("status = 'paid' 3");
    screen_wait("AND amount > 99 0 ← none left");
    screen_wait("the rules will be skipped");
    screen_wait("– sum(amount) > 0 skip");
}

static void verdicts_are_live_in_the_outline(void **state)
{
    shop_open(SHOP_DATASET "rules:\n  - missing_count(email) = 0\n  - row_count > 5\n");
    screen_wait("✗ missing_count(email) = 0 1");
    screen_wait("✓ row_count > 5 6");
    screen_press("Down Down Enter Backspace 1");
    screen_wait("✓ missing_count(email) = 1 1");
    screen_wait("pass: the value is 1");
}

static void a_rule_is_previewed_under_both_filters(void **state)
{
    shop_open(SHOP_DATASET
              "    filter: id > 1\nrules:\n"
              "  - {assertion: row_count = 2, filter: status = 'paid', enabled: no}\n");
    screen_wait("5 of 6 rows");
    screen_press("Down Down");
    screen_wait("2 of 6 rows");
    screen_wait("Disabled");
}

static void each_table_of_a_dataset_has_its_preview(void **state)
{
    shop_open("datasets: [{tables: [orders, customers], dataSource: {path: shop.db}}]\n");
    screen_wait("6 of 6 rows");
    screen_press("]");
    screen_wait("Preview of customers");
    screen_wait("2 of 2 rows");
}

static void rows_can_be_browsed_past_the_first_ones(void **state)
{
    shop_create();
    run_sql("shop.db", "WITH RECURSIVE n(i) AS (SELECT 7 UNION ALL SELECT i + 1 FROM n LIMIT 244)"
                       "INSERT INTO orders(id, email) SELECT i, 'user' || i FROM n");
    shop_open(SHOP_DATASET);
    screen_wait("Tab: browse");
    screen_press("Tab End");
    screen_wait("row 100 of 250");
    screen_press("End Enter");
    screen_wait("email user250");
    screen_press("Esc Esc");
    screen_wait("f filter");
}

static void an_idle_editor_holds_no_lock_and_counts_afresh(void **state)
{
    shop_open(SHOP_DATASET "rules: [row_count = 6]\n");
    screen_wait("✓ row_count = 6");
    screen_wait_idle();
    run_sql("shop.db", "DELETE FROM orders WHERE id = 6");
    screen_press("r");
    screen_wait("5 of 5 rows");
    screen_wait("✗ row_count = 6 5");

    screen_wait_idle();
    run_sql("shop.db", "DROP TABLE orders");
    screen_press("r");
    screen_wait("no table");
    assert_lacks(screen_text(), "of 5 rows");
}

static void a_locked_database_is_waited_for_in_the_background(void **state)
{
    shop_create();
    sqlite3 *writer;
    sqlite3_open("shop.db", &writer);
    assert_int_equal(sqlite3_exec(writer, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    shop_open(SHOP_DATASET);
    screen_wait("locked");
    sqlite3_close(writer);
    screen_wait("6 of 6 rows");
    screen_wait_gone("locked");
}

static void old_data_brings_the_offer_of_a_trigger_time(void **state)
{
    shop_open(SHOP_DATASET "    filter: day = '$[yyyy-mm-dd]'\n");
    screen_wait("The data ends at 2025-06-15");
    screen_press("Ctrl-X");
    screen_wait("4 of 6 rows");
    screen_wait("trial trigger 2025-06-15");
    screen_wait("Runs as day = '2025-06-15'");
    assert_lacks(screen_row(0), "*");
}

static void a_database_that_a_loader_replaced_is_opened_again(void **state)
{
    shop_open(SHOP_DATASET "    filter: region = 'north'\n");
    screen_wait("1 error");
    run_sql("new.db", "CREATE TABLE orders(region); INSERT INTO orders VALUES ('north'), ('east')");
    assert_int_equal(rename("new.db", "shop.db"), 0);
    screen_press("r");
    screen_wait("1 of 2 rows");
    screen_wait_gone("1 error");
}

static void figures_are_found_again_after_a_suspension(void **state)
{
    shop_create();
    write_file("m.yaml", SHOP_DATASET "rules: [row_count = 6]\n");
    screen_start_with((ScreenOptions){"m.yaml", .job_control = true});
    screen_wait("✓ row_count = 6");
    screen_press("Ctrl-Z");
    screen_wait("suspended");
    run_sql("shop.db", "DELETE FROM orders WHERE id = 1");
    screen_press("Enter");
    screen_wait("✗ row_count = 6");
    screen_wait("5 of 5 rows");
}

/* With no shell to continue it, the program goes on at once. */
static void a_stop_signal_is_a_suspension_too(void **state)
{
    shop_open(SHOP_DATASET);
    screen_wait("6 of 6 rows");
    screen_wait_idle();
    run_sql("shop.db", "DELETE FROM orders WHERE id = 1");
    screen_signal(SIGTSTP);
    screen_wait("5 of 5 rows");
}

static void the_outline_agrees_with_a_run_at_a_fixed_time(void **state)
{
    shop_create();
    write_file("m.yaml", SHOP_DATASET "rules: [row_count = 6]\n");
    screen_start("m.yaml --trigger-time 2025-06-15");
    screen_wait("✓ row_count = 6");
    run_sql("shop.db", "DELETE FROM orders WHERE id = 1");
    screen_press("Ctrl-R");
    screen_wait("Esc back");
    screen_press("Esc");
    screen_wait("5 of 5 rows");
    screen_wait("✗ row_count = 6");
}

static void values_are_offered_after_a_look_at_them_was_cancelled(void **state)
{
    shop_open(SHOP_DATASET "    filter: id > 4 AND status\n");
    screen_wait("0 of 6 rows");
    screen_wait_idle();
    sqlite3 *writer;
    sqlite3_open("shop.db", &writer);
    assert_int_equal(sqlite3_exec(writer, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    screen_type("f = '");
    screen_wait_cursor_after("status = '");
    screen_wait_idle();
    screen_press("Ctrl-C");
    screen_wait_idle();
    sqlite3_close(writer);
    screen_type("p");
    screen_press("Ctrl-N");
    screen_wait("paid");
}

static void the_rules_values_follow_the_count_when_others_change_the_data(void **state)
{
    shop_open(SHOP_DATASET "rules: [row_count > 5]\n");
    screen_wait("✓ row_count > 5 6");
    run_sql("shop.db", "DELETE FROM orders WHERE id > 4");
    screen_press("j");
    screen_wait("4 of 4 rows");
    screen_wait("✗ row_count > 5 4");

    run_sql("next.db", "CREATE TABLE orders(code); INSERT INTO orders VALUES (7)");
    assert_int_equal(rename("next.db", "shop.db"), 0);
    screen_press("j");
    screen_wait("✗ row_count > 5 1");
    screen_type("fcode = 7");
    screen_wait("✗ row_count > 5 1");
    screen_wait("1 of 1 row");
}

static void a_filter_that_cannot_run_is_not_said_to(void **state)
{
    shop_open(SHOP_DATASET "    filter: dya = '$[yyyy-mm-dd]'\n");
    screen_wait("no column \"dya\"");
    screen_wait_gone("Runs as");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_count_follows_each_key),
        TEST(a_count_that_is_out_of_date_is_not_shown_as_one),
        TEST(typing_never_waits_for_a_count_and_cancels_it),
        TEST(a_count_can_be_cancelled),
        TEST(the_term_that_leaves_nothing_is_named),
        TEST(verdicts_are_live_in_the_outline),
        TEST(a_rule_is_previewed_under_both_filters),
        TEST(each_table_of_a_dataset_has_its_preview),
        TEST(rows_can_be_browsed_past_the_first_ones),
        TEST(an_idle_editor_holds_no_lock_and_counts_afresh),
        TEST(a_locked_database_is_waited_for_in_the_background),
        TEST(old_data_brings_the_offer_of_a_trigger_time),
        TEST(a_database_that_a_loader_replaced_is_opened_again),
        TEST(figures_are_found_again_after_a_suspension),
        TEST(a_stop_signal_is_a_suspension_too),
        TEST(the_outline_agrees_with_a_run_at_a_fixed_time),
        TEST(values_are_offered_after_a_look_at_them_was_cancelled),
        TEST(the_rules_values_follow_the_count_when_others_change_the_data),
        TEST(a_filter_that_cannot_run_is_not_said_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
