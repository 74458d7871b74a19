#include "tests/support/screen.h"

#include <sqlite3.h>

#define NUMBERS "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

static void make_shop(void)
{
    run_sql("shop.db", "CREATE TABLE customers(id INTEGER PRIMARY KEY, email TEXT NOT NULL);"
                       "INSERT INTO customers VALUES (7, 'a' || char(27) || '[2Jb');"
                       "CREATE TABLE \"Order Lines\"(quantity INT);"
                       "INSERT INTO \"Order Lines\" " NUMBERS "SELECT i FROM n LIMIT 250;"
                       "CREATE TABLE returns(reason)");
}

static void tables_show_their_columns_and_rows(void **state)
{
    make_shop();
    screen_start("shop.db");
    screen_wait("3 tables");
    screen_type("/cust\r");
    screen_wait("email  TEXT  not null");
    screen_wait("7  a␛[2Jb");
    screen_type("/lines\r");
    screen_wait("First 100 of 250 rows");
    screen_press("Tab Tab End");
    screen_wait("▸ 100");
    screen_type("/ret\r");
    screen_wait("It has no rows");
}

static void choosing_a_table_starts_a_monitor(void **state)
{
    make_shop();
    write_file("order_lines.yaml", "taken");
    write_file("checks/.keep", "");
    screen_start("shop.db");
    screen_wait("3 tables");
    screen_type("/lines\r\r");
    screen_wait("Save as  order_lines-2.yaml");
    screen_wait("Time zone  UTC");
    screen_press("Ctrl-U");
    screen_type("order_lines\r");
    screen_wait("order_lines.yaml exists already");
    screen_press("Ctrl-U");
    screen_type("checks/lines\tberlin\r");
    screen_wait("Time zone  Europe/Berlin");
    screen_press("Enter");
    screen_wait_gone("Save as");
    assert_false(file_exists("checks/lines.yaml"));
    screen_press("Ctrl-S");
    const char *saved = screen_wait_file("checks/lines.yaml", "Order Lines");
    assert_contains(saved, "timezone: Europe/Berlin");
    assert_contains(saved, "../shop.db");
    assert_string_equal(read_file("order_lines.yaml"), "taken");
}

static void a_locked_database_does_not_block_the_keyboard(void **state)
{
    make_shop();
    sqlite3 *writer;
    sqlite3_open("shop.db", &writer);
    assert_int_equal(sqlite3_exec(writer, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    screen_start("shop.db");
    screen_wait("this waits for it");
    screen_press("?");
    screen_wait("Read the database again");
    screen_press("Esc");
    sqlite3_close(writer);
    screen_wait("3 tables");
}

static void slow_and_broken_views_do_not_stop_the_rest(void **state)
{
    run_sql("shop.db", "CREATE VIEW a_endless AS " NUMBERS "SELECT i AS counter FROM n WHERE i < 0;"
                       "CREATE VIEW b_broken AS SELECT * FROM gone;"
                       "CREATE TABLE c_plain AS SELECT 'fine' AS state");
    screen_start("shop.db");
    screen_wait("counter");
    screen_press("Ctrl-C");
    screen_wait("Stopped before the first rows came");
    screen_press("Down");
    screen_wait("no such table");
    screen_press("Down");
    screen_wait("fine");
    screen_press("Home");
    screen_wait("counter");
    screen_press("q");
    assert_int_equal(screen_wait_exit(), 0);
}

static void a_file_that_is_no_database_says_so(void **state)
{
    write_file("notes.db", "just some text, and long enough to have a header's length");
    screen_start("notes.db");
    screen_wait("is not a database");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tables_show_their_columns_and_rows),
        TEST(choosing_a_table_starts_a_monitor),
        TEST(a_locked_database_does_not_block_the_keyboard),
        TEST(slow_and_broken_views_do_not_stop_the_rest),
        TEST(a_file_that_is_no_database_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
