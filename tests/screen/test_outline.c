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

static void a_rule_moves_into_a_dataset_and_out_with_its_comments(void **state)
{
    shop_open(MONITOR);
    screen_press("j j m");
    screen_wait("Moved to dataset orders");
    assert_string_equal(shop_save(), SHOP_DATASET "    rules:\n      # the key\n"
                                                  "      - missing_count(id) = 0\nrules:\n" SECOND);
    screen_press("m");
    assert_string_equal(shop_save(), SHOP_DATASET "rules:\n" SECOND FIRST);
}

static void among_several_datasets_a_rule_goes_to_the_chosen_one(void **state)
{
    shop_open(SHOP_DATASET "    rules: [row_count = 2]\n"
                           "  - {tables: customers, dataSource: {path: shop.db}}\n");
    screen_press("j m");
    screen_wait("Move the rule to");
    screen_type("cust\r");
    screen_wait("✓ row_count = 2");
    assert_string_equal(
        shop_save(), SHOP_DATASET
        "  - {tables: customers, dataSource: {path: shop.db}, rules: [row_count = 2]}\n");
}

static void a_rule_is_not_moved_where_its_comments_cannot_follow(void **state)
{
    shop_open("datasets: [{tables: orders, dataSource: {path: shop.db}}]\nrules:\n" FIRST);
    screen_press("j j m");
    screen_wait("its comments would be lost");
    assert_lacks(screen_row(0), "*");
}

static void a_disabled_rule_shows_what_would_be_wrong_with_it(void **state)
{
    shop_open(MONITOR "  - {assertion: min(amout) > 0, enabled: false}\n");
    screen_wait("! off");
    screen_press("n");
    screen_wait("no column \"amout\"");
    assert_lacks(screen_row(0), "error");
    screen_press("Ctrl-X");
    assert_contains(shop_save(), "min(amount) > 0, enabled: false");
}

static void a_named_source_is_offered_only_without_a_path(void **state)
{
    shop_open(MONITOR);
    screen_wait("Attach");
    assert_lacks(screen_text(), "Source");
    screen_press("Enter Down Down Down Ctrl-U");
    screen_wait("Source");
    assert_lacks(screen_text(), "Environment");
    screen_press("Esc");
    screen_wait("Tab next");
    screen_type("\tsales");
    screen_wait("Environment");
}

static void half_a_metrics_name_is_not_taken_for_a_new_metric(void **state)
{
    shop_open(MONITOR);
    screen_type("arow\r");
    screen_wait("Tab completes it");
    screen_press("Esc Enter");
    screen_wait("▸Query");
}

static void a_variable_is_not_marked_unused_while_it_is_declared(void **state)
{
    shop_open(MONITOR);
    screen_type("vzone\t");
    screen_wait("[String]");
    assert_lacks(screen_text(), "~~~");
}

static void a_long_assertion_keeps_its_column(void **state)
{
    shop_open(SHOP_DATASET "rules:\n  - anomaly detection for avg(amount)\n"
                           "  - duplicate_percent(customer) < 99\n");
    screen_wait("…(amount)");
    screen_wait("…(customer)…");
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
        TEST(a_rule_moves_into_a_dataset_and_out_with_its_comments),
        TEST(among_several_datasets_a_rule_goes_to_the_chosen_one),
        TEST(a_rule_is_not_moved_where_its_comments_cannot_follow),
        TEST(a_disabled_rule_shows_what_would_be_wrong_with_it),
        TEST(a_named_source_is_offered_only_without_a_path),
        TEST(half_a_metrics_name_is_not_taken_for_a_new_metric),
        TEST(a_variable_is_not_marked_unused_while_it_is_declared),
        TEST(a_long_assertion_keeps_its_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
