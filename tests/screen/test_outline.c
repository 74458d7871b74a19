/* Items: adding, copying, moving, deleting and finding them; the palette and the help. */
#include "tests/support/program.h"
#include "tests/support/shop.h"

#define FIRST "  # the key\n  - missing_count(id) = 0\n"
#define SECOND "  - max(amount) < 100  # for now\n"
#define MONITOR SHOP_DATASET "rules:\n" FIRST SECOND

static void items_move_with_their_comments(void **state)
{
    shop_open(MONITOR);
    screen_press("j j J J");
    assert_string_equal(shop_save(), SHOP_DATASET "rules:\n" SECOND FIRST);
    screen_press("K c");
    screen_wait("Rule 2");
    assert_string_equal(shop_save(), SHOP_DATASET "rules:\n" FIRST FIRST SECOND);
}

static void every_change_can_be_undone_and_redone(void **state)
{
    shop_open(MONITOR);
    screen_press("j j d");
    screen_wait("Deleted missing_count(id) = 0");
    screen_press("Space");
    screen_wait("max(amount) < 100 off");
    screen_press("u u");
    screen_wait("Undid deleting missing_count(id) = 0");
    assert_lacks(screen_row(0), "*");
    screen_press("U");
    assert_string_equal(shop_save(), SHOP_DATASET "rules:\n" SECOND);
}

static void an_item_that_was_not_finished_leaves_no_trace(void **state)
{
    shop_open(MONITOR);
    screen_press("j j a");
    screen_wait("+ new rule");
    screen_type("row_count > 3");
    screen_wait("✓ row_count > 3");
    screen_press("Esc");
    screen_wait_gone("row_count > 3");
    screen_press("v Enter A Esc q");
    assert_int_equal(screen_wait_exit(), 0);
}

static void a_second_dataset_starts_in_the_same_database_and_takes_rules(void **state)
{
    shop_open(SHOP_DATASET);
    screen_type("Acu\t\r\r");
    screen_wait("2 of 2 rows");
    screen_type("amin_length(name) = 2\r");
    screen_wait("✓ min_length(name) = 2");
    const char *saved = shop_save();
    assert_contains(saved, "tables: [customers]");
    assert_contains(saved, "\n    rules:\n");
}

static void a_monitor_is_made_from_nothing(void **state)
{
    shop_create();
    screen_start("m.yaml");
    screen_wait("shop.db database");
    screen_press("Tab Enter");
    screen_wait("customers");
    screen_press("Down Down Enter Enter");
    screen_wait("6 of 6 rows");
    screen_type("status = 'new'\rarow_count = 2\r");
    shop_save();
    screen_press("q");
    assert_int_equal(screen_wait_exit(), 0);
    assert_int_equal(DQMON("run", "m.yaml").status, 0);
}

static void search_finds_an_item_among_many(void **state)
{
    Buffer text = {0};
    buffer_add(&text, SHOP_DATASET "rules:\n");
    for (int i = 0; i < 300; i++)
        buffer_printf(&text, "  - {assertion: sum(id) > %d, description: %s}\n", i,
                      i == 200 ? "needle" : "hay");
    shop_open(buffer_finish(&text, test_arena));
    screen_type("/needle\r");
    screen_wait("Rule 201");
}

static void a_warning_about_the_monitor_has_a_fix_too(void **state)
{
    shop_open(SHOP_DATASET "    filter: id > 0\nrules:\n  - row_count > 0\n");
    screen_press("n");
    screen_wait("Ctrl-X: fix");
    screen_press("Ctrl-X");
    assert_contains(shop_save(), "onEmpty: evaluate");
}

static void the_palette_runs_an_action_by_name(void **state)
{
    shop_open(MONITOR);
    screen_press("j j Ctrl-P");
    screen_type("disable");
    screen_wait("Disable or enable the rule Space");
    screen_press("Enter");
    screen_wait("missing_count(id) = 0 off");
}

static void help_starts_with_what_applies(void **state)
{
    shop_open(MONITOR);
    screen_press("?");
    screen_wait("Add a variable");
    screen_press("Esc");
    screen_wait_gone("Add a variable");
    screen_press("f F1");
    screen_wait("Revert the field");
}

static void the_sql_goes_to_the_clipboard(void **state)
{
    shop_open(SHOP_DATASET "    filter: email IS NULL\n");
    screen_wait("1 of 6 rows");
    screen_press("y");
    screen_wait("Copied: SELECT * FROM");
    screen_wait_output("\033]52;c;U0VMRUNUICogRlJPTS");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(items_move_with_their_comments),
        TEST(every_change_can_be_undone_and_redone),
        TEST(an_item_that_was_not_finished_leaves_no_trace),
        TEST(a_second_dataset_starts_in_the_same_database_and_takes_rules),
        TEST(a_monitor_is_made_from_nothing),
        TEST(search_finds_an_item_among_many),
        TEST(a_warning_about_the_monitor_has_a_fix_too),
        TEST(the_palette_runs_an_action_by_name),
        TEST(help_starts_with_what_applies),
        TEST(the_sql_goes_to_the_clipboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
