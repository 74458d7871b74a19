#include "tests/support/screen.h"

static void make_shop(void)
{
    run_sql("shop.db", "CREATE TABLE customers(id INTEGER PRIMARY KEY, email TEXT NOT NULL);"
                       "INSERT INTO customers VALUES (7, 'ann@example.com');"
                       "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL"
                       "  SELECT i + 1 FROM n) SELECT i FROM n");
}

static void open_monitor_of(const char *table)
{
    write_file("m.yaml",
               arena_printf(test_arena,
                            "datasets:\n  - tables: [%s]\n    dataSource: {path: shop.db}\n"
                            "rules:\n  - row_count > 0  # mine\n",
                            table));
    screen_start("m.yaml");
    screen_wait("row_count > 0");
}

static void a_new_monitor_starts_with_the_ticked_rules(void **state)
{
    make_shop();
    screen_start("shop.db");
    screen_wait("2 tables");
    screen_press("Enter Enter");
    screen_wait("5 of 5 ticked");
    screen_press("a Down Space");
    screen_wait("[✓] duplicate_count(id) = 0");
    screen_wait("The primary key.");
    screen_wait("1 of 5 ticked");
    screen_press("Ctrl-S");
    const char *saved = screen_wait_file("customers.yaml", "rules:");
    assert_contains(saved, "rules:\n  # The primary key.\n  - duplicate_count(id) = 0\n");
    assert_lacks(saved, "row_count");
}

static void a_monitor_is_offered_what_it_lacks_in_one_step_of_undo(void **state)
{
    make_shop();
    open_monitor_of("customers");
    screen_press("S");
    screen_wait("4 of 4 ticked");
    screen_press("Enter");
    screen_wait("Added 4 suggested rules");
    screen_press("S");
    screen_wait("Nothing more to suggest");
    screen_press("u");
    screen_wait("Undid adding 4 suggested rules");
    screen_press("S");
    screen_wait("4 of 4 ticked");
    screen_press("Ctrl-R");
    screen_wait("5 passed");
}

static void a_slow_table_can_be_given_up(void **state)
{
    make_shop();
    open_monitor_of("endless");
    screen_press("S");
    screen_wait("Reading the table");
    screen_press("Enter Space Esc");
    screen_wait("No rules were added");
    screen_press("q");
    assert_int_equal(screen_wait_exit(), 0);
}

static void a_table_that_cannot_be_read_says_why(void **state)
{
    make_shop();
    open_monitor_of("gone");
    screen_press("S");
    screen_wait("Cannot suggest rules");
}

static void no_sliver_of_the_panes_is_left(void **state)
{
    make_shop();
    open_monitor_of("customers");
    screen_resize(80, 14);
    screen_press("S");
    screen_wait("4 of 4 ticked");
    assert_contains(screen_row(1), "Suggested rules");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_new_monitor_starts_with_the_ticked_rules),
        TEST(a_monitor_is_offered_what_it_lacks_in_one_step_of_undo),
        TEST(a_slow_table_can_be_given_up),
        TEST(a_table_that_cannot_be_read_says_why),
        TEST(no_sliver_of_the_panes_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
