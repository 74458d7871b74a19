#include "tests/support/program.h"
#include "tests/support/screen.h"

#include <sqlite3.h>

#define ORDERS                                                           \
    "name: Hourly orders\ndescription: What the loader brings\n"         \
    "datasets:\n  - tables: [orders]\n    dataSource: {path: shop.db}\n" \
    "rules:\n  - row_count > 5\n"

static void make_shop(void)
{
    run_sql("shop.db",
            "CREATE TABLE orders(id INTEGER PRIMARY KEY); INSERT INTO orders VALUES (1)");
    write_file("orders.yaml", ORDERS);
}

static void an_empty_folder_says_how_to_begin(void **state)
{
    screen_start("");
    screen_wait("There are no monitors here yet");
    screen_wait("dqmon demo");
    screen_press("n");
    screen_wait("type the path of an SQLite file");
    screen_type("nowhere.db\r");
    screen_wait("nowhere.db");
    screen_wait("✗");
    screen_press("Esc q");
    assert_int_equal(screen_wait_exit(), 0);
    assert_false(file_exists("nowhere.db"));
}

static void monitors_databases_and_folders_are_listed(void **state)
{
    make_shop();
    write_file("broken.yaml", "name: x\nrulez: []\n");
    write_file("notes.txt", "not listed");
    write_file("more/inner.yaml", ORDERS);
    write_file("config/dqmon/config.yaml", "sources: {warehouse: {Prod: /data/w.db}}\n");
    screen_start("");
    screen_wait("orders.yaml  Hourly orders  1 rule  no runs yet");
    screen_wait("line 2: unknown key");
    screen_wait("shop.db  8 KiB");
    screen_wait("warehouse (Prod)  /data/w.db");
    assert_lacks(screen_text(), "notes.txt");
    screen_press("j");
    screen_wait("Checks  orders in shop.db");
    screen_wait("What the loader brings");
    screen_type("/more\r\r");
    screen_wait("inner.yaml");
    screen_press("Esc");
    screen_wait("▸ more/");
}

static void the_last_run_is_shown(void **state)
{
    make_shop();
    assert_exits(DQMON("run", "orders.yaml"), 1);
    screen_start(".");
    screen_wait("✗ fail  just now");
    screen_wait("Last run  fail, score 0");
}

static void a_monitor_opens_and_the_list_is_fresh_afterwards(void **state)
{
    make_shop();
    screen_start("");
    screen_wait("orders.yaml");
    screen_press("Enter");
    screen_wait("row_count > 5");
    write_file("added.yaml", ORDERS);
    screen_press("Esc");
    screen_wait("added.yaml");
    screen_wait("▸ orders.yaml");
}

static void a_long_list_scrolls(void **state)
{
    for (int i = 0; i < 60; i++)
        write_file(arena_printf(test_arena, "many/m%02d.yaml", i), ORDERS);
    screen_start("many");
    screen_wait("▸ m00.yaml");
    screen_press("End");
    screen_wait("▸ m59.yaml");
    screen_press("Home");
    screen_wait("Monitors");
}

static void a_path_can_be_opened(void **state)
{
    make_shop();
    write_file("empty/.keep", "");
    screen_start("empty");
    screen_wait("no monitors here");
    screen_type("o../nothing\r");
    screen_wait("There is no empty/../nothing");
    screen_type("o../shop.db\r");
    screen_wait("Columns of orders");
}

static void the_list_does_not_wait_for_a_locked_history(void **state)
{
    make_shop();
    assert_exits(DQMON("run", "orders.yaml"), 1);
    sqlite3 *recorder;
    assert_int_equal(sqlite3_open("state/dqmon/history.db", &recorder), SQLITE_OK);
    assert_int_equal(sqlite3_exec(recorder, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    screen_start("");
    screen_wait("Hourly orders  1 rule");
    screen_press("j");
    screen_wait("▸ shop.db");
    assert_lacks(screen_text(), "no runs yet");
    sqlite3_close(recorder);
    screen_wait("✗ fail  just now");
}

static void a_great_age_is_given_in_years(void **state)
{
    make_shop();
    assert_exits(DQMON("run", "orders.yaml", "--trigger-time", "2001-01-01"), 1);
    screen_start("");
    screen_wait("y ago ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_empty_folder_says_how_to_begin),
        TEST(monitors_databases_and_folders_are_listed),
        TEST(the_last_run_is_shown),
        TEST(a_monitor_opens_and_the_list_is_fresh_afterwards),
        TEST(a_long_list_scrolls),
        TEST(a_path_can_be_opened),
        TEST(the_list_does_not_wait_for_a_locked_history),
        TEST(a_great_age_is_given_in_years),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
